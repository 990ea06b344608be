"""What someone with only the screen code gets."""

import pytest

from contests.hosting import actions, nights
from contests.sockets import screen_view
from games.review.voiding import set_voided
from tests.support.evening import Evening
from tests.support.local import Visitor, sync
from tests.support.turns import watch

pytestmark = pytest.mark.django_db(transaction=True)


def without_a_cookie():
    visitor = Visitor()
    visitor.cookies.clear()
    return visitor


def statuses(evening, turn, code=None):
    stem = f"/tv/{code or evening.contest.code}/sessions/{turn.session_id}/"
    return [
        without_a_cookie().get(stem + file).status_code
        for file in ["", "frames.json", "replay.json"]
    ]


def test_the_counted_turns_of_a_finished_contest_but_never_a_seed(guest, outsider):
    evening = Evening(guest)
    replaced, voided = evening.play(5, 6)
    assert statuses(evening, voided) == [404] * 3
    evening.do("retake", turn=replaced.pk)
    retaken, last = evening.play(7, 8)
    set_voided(voided.session, voided=True, reason="test")

    page = without_a_cookie().get(f"/tv/{evening.contest.code}/results/").text
    assert [str(t.session_id) in page for t in [retaken, last, replaced, voided]] == [
        True,
        True,
        False,
        False,
    ]
    assert str(evening.contest.pk) not in page
    assert statuses(evening, retaken) == [200, 200, 404]
    assert statuses(evening, replaced) == statuses(evening, voided) == [404] * 3
    assert statuses(evening, retaken, Evening(outsider).contest.code) == [404] * 3

    evening.do("retake", turn=last.pk)
    assert statuses(evening, retaken) == [404] * 3
    evening.do("end-night")
    assert statuses(evening, retaken) == statuses(evening, last) == [200, 200, 404]


def test_guessing_through_a_replays_address_is_throttled_too(guest):
    evening = Evening(guest, ["Ana", "Bo"])
    turn, _ = evening.play(1, 2)
    for _ in range(5):
        statuses(evening, turn, "000000")
    assert statuses(evening, turn) == [404] * 3


def test_only_the_screen_may_be_framed_and_it_has_the_standings_without_a_script(guest):
    evening = Evening(guest)
    evening.play(5)
    screen = without_a_cookie().get(f"/tv/{evening.contest.code}/")
    assert all(words in screen.text for words in ['"no">Bo</bdi> is up', 'total">5<', "refresh"])
    for page, framed in [(screen, True), (evening.get(), False), (guest.get("/take-over/"), False)]:
        refuses = ["X-Frame-Options" in page, "frame-ancestors" in page["Content-Security-Policy"]]
        assert refuses == [not framed] * 2


async def test_its_socket_needs_no_cookie_and_ends_with_the_nights_table(hub, guest):
    def two_contests():
        Evening(guest).play(1, 3, 2)
        return Evening(guest).contest

    contest, stranger = await sync(two_contests), without_a_cookie()
    screen = await watch(stranger, contest)
    assert await stranger.refusal("/ws/play/fall/") == 4003
    await sync(actions.perform, contest, nights.end_night, host=None)
    assert await screen.close_code() == 4004
    assert [row["name"] for row in screen.messages[-1]["detail"]["table"]] == ["Bo", "Cy", "Ana"]


def test_each_name_keeps_a_colour_and_mark_of_its_own_all_night(guest):
    def badges(evening):
        message = screen_view.load(evening.contest.code).standings
        pairs = zip(message["standings"], message["detail"]["rows"], strict=True)
        return {standing["name"]: row["badge"] for standing, row in pairs}

    seen = {}
    for letter in "ABCD":
        seen |= badges(Evening(guest, [f"{letter}{number}" for number in range(7)]))
    evening = Evening(guest, ["d6", "Typo", "New"])
    before = badges(evening)
    evening.do("add", name="B2")
    evening.rename("Typo", "A1", merge="on")
    evening.rename("New", "Newer")
    assert len({*seen.values(), before["New"]}) == 29
    assert badges(evening) == {
        "d6": seen["D6"],
        "A1": seen["A1"],
        "Newer": before["New"],
        "B2": seen["B2"],
    }
    assert seen["D6"] in evening.get().text
