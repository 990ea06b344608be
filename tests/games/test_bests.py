from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import IntegrityError, connection
from django.utils import timezone

from engine import rules_for
from games.models import GameSession, PersonalBest, Player
from games.review.voiding import set_voided
from games.storage import database
from tests.support import records
from tests.support.local import eventually, sync, tidy


def bests():
    return list(PersonalBest.objects.values_list("score", flat=True))


def together(*jobs):
    start = Barrier(len(jobs))

    def run(job):
        start.wait()
        try:
            job()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as threads:
        list(threads.map(run, jobs))


def test_only_ended_sessions_count(db):
    records.solo_session("device", 5)
    records.solo_session("device", 9, over=False)
    assert bests() == [5]


def test_a_round_that_scored_nothing_is_no_best_and_makes_no_chart(db, guest):
    records.solo_session(guest.device, 0)
    assert (bests(), guest.get("/me/").context["charts"]) == ([], [])


def test_voiding_a_best_promotes_the_next_and_restoring_it_undoes_that(db):
    low, high = records.solo_session("device", 5), records.solo_session("device", 9)
    set_voided(high, voided=True, reason="cheated")
    assert bests() == [5]
    set_voided(low, voided=True, reason="again")
    assert bests() == []
    set_voided(high, voided=False, reason="did not")
    assert bests() == [9]


@pytest.mark.parametrize("attempt", range(3))
def test_two_sessions_ending_at_once_leave_the_higher_as_the_best(transactional_db, attempt):
    """A player has one round at a time, so the second is one restored at that very moment."""
    rules = rules_for("fall")
    voided = records.solo_session("device", 8 + attempt)
    set_voided(voided, voided=True, reason="for now")
    live = database.create(rules, "s", records.player_of("device"))
    together(
        lambda: records.store(live, records.scoring(9, rules, "s")),
        lambda: set_voided(voided, voided=False, reason="back"),
    )
    assert bests() == [max(9, 8 + attempt)]


def test_rounds_of_both_games_ending_at_once_each_set_their_best(transactional_db):
    records.player_of("device")
    together(
        lambda: records.solo_session("device", 4, "fall"),
        lambda: records.solo_session("device", 6, "drop"),
    )
    assert bests() == [4, 6]


def test_the_database_refuses_a_contest_session_with_a_player(db):
    records.solo_session("device", 5)
    with pytest.raises(IntegrityError):
        GameSession.objects.update(mode="contest")


async def test_an_unfinished_session_waits_a_year_then_ends_and_counts(hub):
    await sync(records.solo_session, "device", 5, over=False)
    await tidy(hub, timezone.now() + timedelta(days=364))
    assert await sync(bests) == []
    await tidy(hub, timezone.now() + timedelta(days=366))
    assert await sync(bests) == [5]


async def test_untouched_sessions_and_their_guests_do_not_pile_up(hub, guest):
    await (await guest.play()).close()
    await eventually(GameSession.objects.filter(held=False).exists)
    await tidy(hub, timezone.now())
    assert await sync(GameSession.objects.count) == 1
    await tidy(hub, timezone.now() + timedelta(days=2))
    assert (await sync(GameSession.objects.count), await sync(Player.objects.count)) == (0, 0)


@pytest.mark.django_db(transaction=True)
class TestTakingARoundOffTheRecord:
    def best(self, visitor):
        return [best["score"] for best in visitor.get("/me/export.json").json()["bests"]]

    def test_the_next_becomes_the_best_until_it_is_put_back(self, owner):
        records.solo_session(owner.user, 3)
        theirs = records.solo_session(owner.user, 9)
        assert f"/me/{theirs.pk}/exclude/" in owner.get("/me/").text
        for _ in range(2):
            page = owner.post(f"/me/{theirs.pk}/exclude/", follow=True).text
            assert (self.best(owner), f"/me/{theirs.pk}/include/" in page) == ([3], True)
        assert "off their record" in owner.get(f"/sessions/{theirs.pk}/").text
        owner.post(f"/me/{theirs.pk}/include/")
        assert self.best(owner) == [9]

    def test_it_and_a_void_do_not_undo_each_other(self, owner):
        session = records.solo_session(owner.user, 9)
        set_voided(session, voided=True, reason="Not fair.")
        owner.post(f"/me/{session.pk}/exclude/")
        owner.post(f"/me/{session.pk}/include/")
        assert self.best(owner) == []
        owner.post(f"/me/{session.pk}/exclude/")
        set_voided(session, voided=False, reason="Fair after all.")
        assert self.best(owner) == []

    def test_neither_a_turn_nor_an_unfinished_round_can_be(self, guest):
        turn = records.play_turn(records.contest(guest.device), 3)
        for session in [turn.session, records.solo_session(guest.device, 3, over=False)]:
            assert guest.post(f"/me/{session.pk}/exclude/").status_code == 404

    def test_a_replay_says_that_the_best_beside_it_is_of_that_time(self, owner):
        _, second, _ = (records.solo_session(owner.user, score) for score in [5, 3, 9])
        page = owner.get(f"/sessions/{second.pk}/").text
        assert ("Best before it" in page, ">Best<" in page.split("summary stack")[1]) == (
            True,
            False,
        )
