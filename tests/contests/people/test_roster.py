import pytest

from contests.models import Contest, Person
from tests.support.evening import Evening

pytestmark = pytest.mark.django_db(transaction=True)


def start(host, names, **fields):
    return host.post("/contests/new/", {"players": names, "game": "drop", **fields})


def test_a_name_that_is_equal_to_someones_tonight_is_that_person(guest, outsider):
    Evening(outsider, ["Zoë", "Bo"])
    Evening(guest, ["Zoë", "Bo Lee"])
    evening = Evening(guest, ["ZOE\u0308", "Cy"])
    evening.do("add", name="bolee")
    people = Person.objects.filter(night=evening.contest.night)
    assert [(each.name, each.entrants.count()) for each in people] == [
        ("ZOE\u0308", 2),
        ("bolee", 2),
        ("Cy", 1),
    ]


def test_a_33rd_name_is_refused_wherever_it_comes_in(guest):
    for letter in "ABCD":
        Evening(guest, [f"{letter}{number}" for number in range(8)])
    evening = Evening(guest, ["a0", "B0"])
    assert "holds 32 names" in start(guest, ["A0", "New"]).text
    assert "holds 32 names" in evening.do("add", name="New")
    assert evening.do("add", name="C0") is None
    assert (Contest.objects.count(), list(evening.scores)) == (5, ["a0", "B0", "C0"])
    assert "this list has 33" in start(guest, [*map(str, range(33))], heats="on").text
