"""What a person has chosen follows them when their name is corrected."""

import pytest

from contests.people.badges import colour_of
from games.web import languages
from tests.support.evening import Evening

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_mistyped_regular_gets_their_controls_and_language_with_the_correction(guest):
    earlier = Evening(guest, ["Ana", "Bo"])
    ana = earlier.entrant("Ana")
    controls = f"{earlier.contest.get_absolute_url()}controls/{ana}/"
    guest.post(controls, {"mirrored": True}, "application/json")
    assert earlier.refusal(f"language/{ana}/", **{languages.FIELD: "de"}) is None
    earlier.end("ended")

    evening = Evening(guest, ["Anq", "Bo"])
    assert evening.rename("Anq", "Ana") is None
    page = evening.get()
    assert page.context["page"]["preferences"]["mirrored"]
    assert '<html lang="de"' in page.text


@pytest.mark.parametrize(("name", "into"), [("Jon", "John"), ("John", "Jon")])
def test_a_picked_colour_outlasts_a_merge_either_way_round(guest, name, into):
    first = Evening(guest, ["Jon", "Bo"])
    assert first.refusal(f"colour/{first.entrant('Jon')}/", colour=9) is None
    first.play(1, 2)
    second = Evening(guest, ["John", "Bo"])
    assert second.rename(name, into, merge="on") is None
    assert colour_of(second.get().context["due"].entrant.badge) == 9
