"""Even out follows who is playing, until the first turn begins."""

import pytest

from tests.support.evening import ELEVEN, Evening

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.mark.parametrize(("has_begun", "given"), [(False, [40, 30]), (True, [10, 0])])
def test_a_strong_latecomer_changes_the_others_head_starts(guest, has_begun, given):
    Evening(guest).play(10, 20, 50)
    evening = Evening(guest, ["Ana", "Bo"], even_out=True)
    assert evening.column("head_start") == {"Ana": 10, "Bo": 0}
    if has_begun:
        evening.play(1, over=False)
    assert evening.do("add", name="Cy") is None
    assert evening.column("head_start") == {"Ana": given[0], "Bo": given[1], "Cy": 0}


def test_so_does_a_retake_that_changes_the_finalists(guest):
    first = Evening(guest, ELEVEN, even_out=True)
    *_, last = first.play(30, 20, 4, 3, 2, 1)
    second = Evening.at(guest, first.post("next-heat/"))
    second.play(20, 10, 3, 2, 1)
    final = Evening.at(guest, second.post("next-heat/"))
    assert final.column("head_start") == {"P1": 0, "P2": 10, "P7": 10, "P8": 20}
    assert first.do("retake", turn=last.pk) is None
    first.play(60)
    assert final.column("head_start") == {"P6": 0, "P1": 30, "P7": 40, "P8": 50}
