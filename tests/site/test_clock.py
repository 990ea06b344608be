"""Nothing ends or is deleted on the word of a clock that has just jumped."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from blockfall_site.server import housekeeping, trusted_time
from contests.models import Night, Person, Regular
from games.infrastructure import wall_clock
from games.models import GameSession
from tests.support import records
from tests.support.evening import Evening
from tests.support.local import eventually, sync, tidy
from tests.support.turns import begun, contest_of, standings

pytestmark = pytest.mark.parametrize("live_state", ["database"], indirect=True)


@pytest.fixture(autouse=True)
def _own_backups(settings, tmp_path):
    settings.BACKUP_DIR = tmp_path


def what_is_stored():
    unfinished = GameSession.objects.unfinished()
    return [each.count() for each in [Night.objects, Regular.objects, Session.objects, unfinished]]


class TestBetweenStarts:
    @pytest.fixture
    def run(self, hub, owner):
        """Runs the server on a day, for as many rounds of housekeeping as an hour has."""
        evening, start = Evening(owner, ["Ana", "Bo"]), timezone.now()
        evening.play(1, 2)
        evening.end("ended")
        records.solo_session(owner.user, 5, over=False)
        trusted_time.note_reading(start)

        async def run(day, readings=7):
            for reading in range(readings):
                now = start + timedelta(days=day, minutes=10 * reading)
                # They run side by side, so a chore may come before the reading.
                if reading == 0:
                    await tidy(hub, now)
                await sync(trusted_time.note_reading, now)
            await tidy(hub, now)
            return await sync(what_is_stored)

        return run

    @pytest.mark.parametrize("days", [[401, 0, 8], [-2000, 0, 8], [401, 402, 1, 9], [401, -900, 1]])
    async def test_a_wrong_clock_deletes_nothing(self, run, days):
        assert [await run(day) for day in days] == [[1, 2, 1, 1]] * len(days)

    async def test_nor_do_several_short_starts_with_one(self, run):
        assert [await run(day, readings=1) for day in [401, 802, 1203]] == [[1, 2, 1, 1]] * 3

    async def test_a_monthly_groups_old_night_goes_one_meeting_late(self, run):
        assert [await run(day) for day in [35, 70]] == [[1, 2, 1, 1], [0, 2, 1, 1]]

    async def test_a_clock_that_keeps_to_its_word_for_a_week_is_believed(self, run):
        assert [await run(day) for day in [401, 407, 409]] == [[1, 2, 1, 1]] * 2 + [[0, 0, 0, 0]]


def test_a_server_that_stays_up_trusts_its_clock(db, live_state):
    start = timezone.now()
    for minutes in range(0, 120, 10):
        trusted_time.note_reading(now := start + timedelta(minutes=minutes))
        assert trusted_time.trusted(now) == now


def test_a_database_from_before_the_readings_goes_by_its_last_save(db, live_state):
    saved_at = records.solo_session("a" * 32, 5).saved_at
    trusted_time.note_reading(ahead := saved_at + timedelta(days=400))
    assert trusted_time.trusted(ahead) == saved_at


class TestWhileItRuns:
    @pytest.fixture
    def set_clock(self, monkeypatch):
        real_now, real_uptime = timezone.now, wall_clock.uptime
        monkeypatch.setattr(wall_clock, "_accepted", None)

        def set_clock(*, asleep=False, **span):
            by = timedelta(**span)
            monkeypatch.setattr(timezone, "now", lambda: real_now() + by)
            if asleep:
                monkeypatch.setattr(wall_clock, "uptime", lambda: real_uptime() + by.days * 86400)

        return set_clock

    def played(self, host):
        evening = Evening(host, ["Ana", "Bo"])
        evening.play(1, 2)
        return evening

    @pytest.mark.parametrize("span", [{"days": 35}, {"days": -35}, {"hours": 9}, {"days": 4000}])
    async def test_the_night_goes_on(self, hub, guest, set_clock, span):
        def goes_on():
            page = evening.get()
            return page.status_code == 200 and "start a new night" not in page.text

        wall_clock.accept()
        await sync(trusted_time.note_reading, timezone.now())
        evening = await sync(self.played, guest)
        code = evening.contest.code
        set_clock(**span)
        assert await sync(goes_on), "before the server has noticed"
        await housekeeping.follow_clock(hub)
        await tidy(hub, timezone.now())
        assert await sync(goes_on)
        await sync(evening.rematch)
        assert await sync(lambda: evening.contest.code) == code
        assert (await sync(guest.get, f"/tv/{code}/night.json")).json()["table"]

    @pytest.mark.parametrize("pauses", [False, True])
    async def test_so_does_a_turn_in_play(self, hub, guest, set_clock, pauses):
        contest, path = await contest_of(guest)
        wall_clock.accept()
        socket = await begun(guest, path)
        if pauses:
            await socket.command("pause", "paused")
        await eventually(lambda: Person.objects.get(name="Ana").games_played)
        set_clock(days=2)
        await tidy(hub, wall_clock.now())
        assert (await standings(guest, contest))["up_next"] == "Ana"
        await housekeeping.follow_clock(hub)
        await socket.command("end", "over")
        assert (await guest.play(path)).state["player"] == "Bo"

    async def test_one_that_has_just_ended_can_still_be_read(self, hub, guest, set_clock):
        wall_clock.accept()
        evening = await sync(self.played, guest)
        await sync(evening.end, "ended")
        set_clock(days=35)
        await housekeeping.follow_clock(hub)
        assert "wins the night" in (await sync(evening.get)).text

    async def test_last_months_does_not_come_back(self, hub, guest, set_clock):
        """A computer with no battery in its clock starts at the time at which it was shut down."""
        evening = await sync(self.played, guest)
        wall_clock.accept()
        set_clock(days=35)
        await housekeeping.follow_clock(hub)
        assert (await sync(evening.get)).status_code == 404

    async def test_time_asleep_is_no_jump(self, hub, guest, set_clock):
        wall_clock.accept()
        evening = await sync(self.played, guest)
        set_clock(days=2, asleep=True)
        await housekeeping.follow_clock(hub)
        assert (await sync(evening.get, "night.json")).json()["ended"]
