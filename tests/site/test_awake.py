from contextlib import contextmanager
from datetime import timedelta
from types import SimpleNamespace

from django.utils import timezone

from blockfall_site.server import awake
from tests.support import records
from tests.support.local import eventually, sync


def test_a_night_keeps_it_awake_until_it_has_been_left_for_six_hours(db):
    now = timezone.now()
    assert not awake.is_needed(now)
    records.play_turn(records.contest("a" * 32), 10)
    assert awake.is_needed(now + timedelta(hours=5))
    assert not awake.is_needed(now + timedelta(hours=7))


async def test_so_does_a_solo_round_until_it_is_over(hub, guest):
    game = await guest.play()
    await game.place(1)
    await eventually(lambda: awake.is_needed(timezone.now()))
    await game.command("end", "over")
    assert not await sync(awake.is_needed, timezone.now())


def test_it_lets_go_a_quarter_of_an_hour_after_the_last_need(monkeypatch):
    held, start = [], timezone.now()

    @contextmanager
    def running(**_):
        held.append(True)
        yield SimpleNamespace(active=True)
        held.pop()

    monkeypatch.setattr(awake.keep, "running", running)
    lock = awake.WakeLock(start)
    for minutes, needed, locks in [
        (0, False, 1),
        (16, False, 0),
        (20, True, 1),
        (34, False, 1),
        (36, False, 0),
    ]:
        lock.update(start + timedelta(minutes=minutes), needed=needed)
        assert len(held) == locks, minutes


def test_where_that_cannot_work_it_says_so_once(monkeypatch, caplog):
    monkeypatch.setenv("WAKEPY_FORCE_FAILURE", "1")
    start = timezone.now()
    lock = awake.WakeLock(start)
    for hours, needed in enumerate([True, False, True]):
        lock.update(start + timedelta(hours=hours), needed=needed)
    lock.release()
    assert caplog.text.count("cannot be kept awake") == 1
