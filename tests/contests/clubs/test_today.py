"""A club's table of today's round, and playing against a club's record."""

from datetime import UTC, date, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from contests.models import AccountLink
from contests.templatetags.clubs import todays_tables
from games.models import DailyRound, GameSession, PersonalBest
from games.review.voiding import set_voided
from tests.support import records
from tests.support.clubs import Circle
from tests.support.local import Visitor, sync

NAMES = ["Ana", "Bo", "Cy", "Di"]


@pytest.fixture
def club(owner, monkeypatch):
    """It is a Wednesday, and all four members show their results."""
    monkeypatch.setattr(timezone, "now", lambda: datetime(2027, 1, 6, 12, tzinfo=UTC))
    circle = Circle(owner)
    circle.night(**dict.fromkeys(NAMES, 1))
    circle.people = {name: Visitor(records.account(f"account-{name}")) for name in NAMES}
    for name, visitor in circle.people.items():
        visitor.user.account_links.create(
            member_id=circle.member(name), agreed=True, shows_bests=True
        )
    return circle


def play(club, day=6, **figures):
    terms = {"game": "fall", "speed": "standard", "challenge": "tidy"}
    daily = DailyRound.objects.get_or_create(terms, day=date(2027, 1, day))[0]
    tries = {name: records.first_try(club.people[name].user, 1, daily) for name in figures}
    for name, session in tries.items():
        GameSession.objects.filter(pk=session.pk).update(score=figures[name])
    return tries


def table(visitor):
    rows = [row for _, rows in todays_tables(visitor.user.pk, date(2027, 1, 6)) for row in rows]
    assert visitor.get("/today/").text.count('<th scope="row">') == len(rows)
    return [(row.rank, row.member.name, row.figure, row.week) for row in rows]


def test_it_has_the_day_and_the_week_since_monday(club):
    play(club, day=3, Ana=999, Di=1)
    play(club, day=4, Ana=10, Bo=20, Di=30)
    tries = play(club, Ana=50, Bo=50, Cy=70)
    records.first_try(club.people["Ana"].user, 9)
    expected = [(1, "Cy", 70, 3), (2, "Bo", 50, 3), (2, "Ana", 50, 2), (None, "Di", None, 3)]
    assert table(club.people["Di"]) == expected
    set_voided(tries["Cy"], voided=True, reason="Not fair.")
    assert [row[:2] for row in table(club.people["Di"])] == [(1, "Bo"), (1, "Ana"), (None, "Di")]


def test_only_those_who_show_their_results_see_or_are_seen(club):
    play(club, Ana=50, Bo=60, Cy=70, Di=80)
    ana, bo = club.people["Ana"], club.people["Bo"]
    account_link = bo.user.account_links.get()
    bo.post(f"/me/account-links/{account_link.pk}/")
    AccountLink.objects.filter(member__name="Cy").update(agreed=False)
    club.do("remove", "Di")
    assert ([row[1] for row in table(ana)], table(bo), table(club.owner)) == (["Ana"], [], [])
    assert (
        bo.post(f"/me/account-links/{account_link.pk}/", {"shows_bests": "on", "today": ""}).url
        == "/today/"
    )
    assert [row[1] for row in table(bo)] == ["Bo", "Ana"]


def test_a_members_replay_opens_to_those_in_the_table_who_have_played(club):
    ana, bo = club.people["Ana"], club.people["Bo"]
    records.solo_session(bo.user, 77)
    address = f"{club.url}tries/{records.first_try(bo.user, 3).pk}/"
    assert (address in ana.get("/today/").text, ana.get(address).status_code) == (False, 404)
    records.first_try(ana.user, 2)
    assert address in ana.get("/today/").text
    page = ana.get(address).text
    assert (">Bo</bdi>" in page, "account-Bo" in page, "replay.json" in page) == (
        True,
        False,
        False,
    )
    for hiding in [ana, bo]:
        hiding.user.account_links.update(shows_bests=False)
        assert ana.get(address).status_code == 404
        hiding.user.account_links.update(shows_bests=True)
    assert ana.get(f"{club.url}tries/{records.solo_session(bo.user, 3).pk}/").status_code == 404


def test_more_members_and_days_take_no_more_queries(club):
    def queries():
        with CaptureQueriesContext(connection) as made:
            club.people["Ana"].get("/today/")
        return len(made)

    play(club, day=1, Ana=1)
    records.first_try(club.people["Ana"].user, 3)
    few = min(queries(), queries())
    for day in range(2, 6):
        play(club, day, **dict.fromkeys(NAMES, day))
    play(club, Bo=1, Cy=2, Di=3)
    assert queries() == few


async def test_a_record_can_be_played_against_by_its_own_limits(hub, owner, guest):
    def record():
        circle = Circle(owner)
        evening = circle.evening(["Ana", "Bo"], turn_pieces=10)
        turn = evening.play(5, 3)[0]
        evening.end("ended")
        address = f"{circle.club.shared_url}sessions/{turn.session_id}/beat/"
        assert address in guest.get(circle.club.shared_url).text
        return circle, turn.session.seed, guest.get(address).context["page"]

    circle, seed, page = await sync(record)
    socket = await guest.play(page["socket"])
    await socket.place(9)
    await socket.act("hard_drop")
    state = await socket.until(phase="over")
    assert (page["rival"]["score"], state["reason"]) == (5, "piece_limit")
    assert (await sync(GameSession.objects.get, pk=state["session"])).seed == seed
    assert not await sync(PersonalBest.objects.exists)
    assert await sync(lambda: circle.records) == [("Ana", 5)]
