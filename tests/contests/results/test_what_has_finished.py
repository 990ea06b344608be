"""A contest that was finished keeps its place in the table while more of it is played."""

import pytest

from tests.support.clubs import Circle

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.mark.parametrize("ending", ["ended", "lapsed"])
@pytest.mark.parametrize("left", ["a play-off", "a retake", "half a retake"])
def test_it_stands_if_more_is_begun_and_left(owner, left, ending):
    circle = Circle(owner)
    circle.evening(["Ana", "Bo", "Cy"]).play(2, 1, 3)
    evening = circle.evening(["Ana", "Bo", "Cy"])
    first, *_ = evening.play(5, 5, 1)
    table = evening.table
    assert table[0][:3] == (1, "Ana", 4)

    kind, fields = ("play-off", {}) if left == "a play-off" else ("retake", {"turn": first.pk})
    assert evening.do(kind, **fields) is None
    if left == "half a retake":
        evening.play(1, over=False)
    assert evening.table == table
    evening.end(ending)
    assert evening.table == table
    assert circle.table[0][:3] == (1, "Ana", 10)
