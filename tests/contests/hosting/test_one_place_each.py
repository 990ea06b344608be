"""Nobody is left out of some heats, and nobody has two places in a contest."""

import pytest

from tests.support import records
from tests.support.evening import ELEVEN, Evening

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_first_heat_that_is_discarded_is_offered_again(guest):
    heat = Evening(guest, ELEVEN)
    heat.do("discard")
    assert "Start heat 1" in heat.get("night/").text
    form = guest.get(f"/contests/new/?after={heat.contest.pk}").context["form"]
    assert form["players"].value() == ELEVEN

    again = Evening.at(guest, heat.post("next-heat/"))
    assert [*again.scores] == ELEVEN[:6]
    again.play(6, 5, 4, 3, 2, 1)
    assert [*Evening.at(guest, again.post("next-heat/")).scores] == ELEVEN[6:]


def test_someone_who_belongs_to_one_heat_cannot_be_added_to_another(guest):
    first = Evening(guest, ELEVEN)
    assert first.do("add", name="p7") == "p7 is in another heat, and nobody plays in two."
    assert [*first.scores] == ELEVEN[:6]
    first.play(6, 5, 4, 3, 2, 1)
    second = Evening.at(guest, first.post("next-heat/"))
    assert "P1 is in another heat" in second.do("add", name="P1")
    assert second.do("add", name="Newcomer") is None


@pytest.mark.parametrize(("name", "into"), [("Ana", "Bo"), ("Bo", "Ana")])
def test_a_voided_turn_keeps_its_player_from_being_merged_with_an_opponent(guest, name, into):
    evening = Evening(guest)
    ana, *_ = evening.play(3, 2, 1)
    records.void(ana)
    assert "are in the same contest" in evening.rename(name, into, merge="on")
    records.void(ana, voided=False)
    assert evening.column("rank") == {"Ana": 1, "Bo": 2, "Cy": 3}
