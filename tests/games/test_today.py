"""Today's round and practice, on their pages and sockets."""

import asyncio
from datetime import UTC, date, datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from games.challenges import CARDS
from games.live.expiry import delete_untouched_sessions
from games.models import DailyRound, GameSession, PersonalBest, days
from games.review.verification import checked_replay
from tests.games.test_bests import together
from tests.support import records
from tests.support.local import Visitor, eventually, sync, tidy

TODAY = "/ws/today/"
DEAL = ["game", "speed", "challenge", "board", "active", "next"]


@pytest.fixture
def set_clock(monkeypatch, settings):
    """The server is in Berlin. Times are given in UTC."""
    settings.TIME_ZONE = "Europe/Berlin"

    def set_clock(text):
        moment = datetime.fromisoformat(text).replace(tzinfo=UTC)
        monkeypatch.setattr(timezone, "now", lambda: moment)

    return set_clock


def deal(socket):
    return [socket.state[name] for name in DEAL]


async def finish(socket, pieces=2):
    await socket.place(pieces)
    return await socket.command("end", "over")


def day_at(set_clock, moment):
    set_clock(moment)
    return str(DailyRound.objects.today())


class TestWhichDayItIs:
    @pytest.mark.parametrize(
        ("last_second", "day"),
        [
            ("2027-01-09 22:59:59", "2027-01-09"),
            # The days on which the clocks go forward and back have 23 and 25 hours.
            ("2027-03-27 22:59:59", "2027-03-27"),
            ("2027-03-28 21:59:59", "2027-03-28"),
            ("2027-10-30 21:59:59", "2027-10-30"),
            ("2027-10-31 22:59:59", "2027-10-31"),
        ],
    )
    def test_it_turns_at_the_local_midnight(self, db, set_clock, last_second, day):
        midnight = datetime.fromisoformat(last_second) + timedelta(seconds=1)
        following = str(date.fromisoformat(day) + timedelta(days=1))
        assert day_at(set_clock, last_second) == day
        assert day_at(set_clock, str(midnight)) == following
        assert day_at(set_clock, str(midnight + timedelta(hours=3))) == following

    def test_a_server_that_is_behind_follows_the_other_into_the_next_day(self, db, set_clock):
        assert day_at(set_clock, "2027-01-09 23:00:01") == "2027-01-10"
        assert day_at(set_clock, "2027-01-09 22:59:58") == "2027-01-10"
        with timezone.override(ZoneInfo("America/Los_Angeles")):
            assert day_at(set_clock, "2027-01-10 01:00:00") == "2027-01-10"

    def test_a_clock_that_was_far_ahead_leaves_the_days_alone(self, db, set_clock):
        day_at(set_clock, "2028-02-13 12:00:00")
        assert day_at(set_clock, "2027-01-09 12:00:00") == "2027-01-09"

    def test_two_servers_that_draw_at_once_agree(self, transactional_db):
        drawn = []
        together(*[lambda: drawn.append(DailyRound.objects.today())] * 3)
        assert len({(each.seed, each.rules) for each in drawn}) == 1

    def test_an_upgrade_with_other_challenges_and_another_key_changes_nothing(
        self, db, monkeypatch, settings
    ):
        before = DailyRound.objects.today()
        settings.SECRET_KEY = "another"
        monkeypatch.setattr(days, "CARDS", {"new": CARDS["dig"]})
        after = DailyRound.objects.today()
        assert (after.seed, after.rules) == (before.seed, before.rules)

    def test_days_differ_and_none_needs_a_room(self, db, set_clock):
        for day in range(1, 29):
            day_at(set_clock, f"2027-02-{day:02} 12:00:00")
        rounds = list(DailyRound.objects.order_by("day"))
        assert len({each.seed for each in rounds}) == 28
        assert all(one.challenge != other.challenge for one, other in pairwise(rounds))
        assert "together" not in {each.challenge for each in rounds}


class TestTheFirstTry:
    async def test_all_get_the_same_pieces_and_only_the_first_try_counts(self, hub, guest, owner):
        one, other = await guest.play(TODAY), await owner.play(TODAY)
        first_deal = deal(one)
        assert (first_deal, one.state["phase"]) == (deal(other), "playing")
        assert (one.state["counts"], one.state["time_limit"]) == (True, 60_000)
        figure = (await finish(one))["figure"]
        await one.new_session()
        assert (deal(one), one.state["counts"]) == (first_deal, False)
        assert (await finish(one, 6))["figure"] > figure
        assert (await sync(guest.get, "/today/")).context["first"].score == figure
        assert not await sync(PersonalBest.objects.exists)
        seed = (await sync(DailyRound.objects.get)).seed
        assert seed not in str(one.messages) + (await sync(guest.get, "/today/")).text

    @pytest.mark.parametrize("pieces", [0, 2])
    async def test_a_reload_or_a_second_tab_goes_on_with_it(self, hub, guest, pieces):
        first = await guest.play(TODAY)
        await first.place(pieces)
        await first.wait(900)
        second = await guest.play(TODAY)
        assert await first.close_code() == 4001
        await second.close()
        await eventually(GameSession.objects.filter(held=False).exists)
        await sync(delete_untouched_sessions, timezone.now() + timedelta(days=2))
        state = (await guest.play(TODAY)).state
        assert (state["session"], state["counts"]) == (first.state["session"], True)
        assert (state["placed"], state["time"] >= 900) == (pieces, True)

    async def test_two_tabs_that_open_at_once_have_one_between_them(self, hub, owner):
        tabs = await asyncio.gather(*(owner.open(TODAY) for _ in range(2)))
        for tab in tabs:
            await tab.communicator.receive_output(30)
        sessions = await sync(lambda: list(GameSession.objects.values_list("mode", "ended_at")))
        assert sessions == [("daily", None)]

    async def test_it_counts_for_the_day_on_which_it_began(self, hub, guest, set_clock):
        set_clock("2027-01-09 22:59:40")
        socket = await guest.play(f"{TODAY}?day=2027-01-09")
        await socket.place(1)
        await socket.close()
        await eventually(GameSession.objects.filter(held=False).exists)
        set_clock("2027-01-09 23:00:20")
        await sync(DailyRound.objects.today)
        assert (await sync(guest.get, "/today/2027-01-09/")).status_code == 200
        reloaded = await guest.play(f"{TODAY}?day=2027-01-09")
        reconnected = await guest.play(TODAY, reloaded.state["lease"])
        assert (reconnected.state["day"], reconnected.state["placed"]) == ("2027-01-09", 1)
        await reconnected.command("end", "over")
        state = await reconnected.new_session()
        assert (state["day"], state["counts"]) == ("2027-01-10", True)
        earlier = (await sync(guest.get, "/today/")).context["earlier"]
        assert [str(each.daily_id) for each in earlier] == ["2027-01-09"]
        result = (await sync(guest.get, "/today/?day=2027-01-09")).context
        assert (result["first"], result["is_past"]) == (earlier[0], True)
        assert "January 9" in result["line"]
        for day in ["2027-01-08", "2027-13-01", "x"]:
            assert not (await sync(guest.get, f"/today/?day={day}")).context["is_past"]

    async def test_a_page_of_yesterday_uses_up_nothing_of_today(self, hub, guest, set_clock):
        set_clock("2027-01-09 22:00:00")
        socket = await guest.play(f"{TODAY}?day=2027-01-09")
        await finish(socket)
        set_clock("2027-01-09 23:00:20")
        await socket.send("new")
        assert await socket.close_code() == 4002
        assert await guest.refusal(f"{TODAY}?day=2027-01-09") == 4002
        assert (await sync(guest.get, "/today/2027-01-09/")).url == "/today/"
        assert await sync(GameSession.objects.count) == 1

    async def test_one_that_was_left_is_not_offered_later_and_ends(self, hub, guest, set_clock):
        set_clock("2027-01-09 22:55:00")
        left = await sync(records.first_try, guest.device, 2, over=False)
        set_clock("2027-01-09 23:06:00")
        page = (await sync(guest.get, "/today/")).context
        assert (page["first"], list(page["earlier"])) == (None, [left])
        await tidy(hub, timezone.now())
        assert await sync(lambda: list(GameSession.objects.first_tries())) == [left]

    async def test_it_leaves_an_unfinished_plain_round_alone(self, hub, guest):
        game = (await sync(DailyRound.objects.today)).game
        plain = await guest.play(f"/ws/play/{game}/")
        await plain.place(1)
        for path in [TODAY, f"/ws/practice/{game}/tidy/"]:
            await finish(await guest.play(path))
        assert (await plain.act("left"))["phase"] == "playing"

    async def test_its_speed_cannot_be_chosen(self, hub, guest):
        socket = await guest.play(TODAY)
        await socket.send("new", speed="slow")
        assert (await socket.next_of("error"))["message"] == "This round's speed is fixed."
        assert (await socket.act("left"))["counts"]


@pytest.mark.django_db(transaction=True)
class TestTheResult:
    def test_the_line_has_the_figure_ten_squares_and_the_way_here(self, guest):
        session = records.first_try(guest.device, 8)
        line = guest.get("/today/").context["line"]
        squares, link = line.split()[-2:]
        assert f"{session.card.title}: {session.score} " in line
        assert (len(squares), squares[-1], link[-7:]) == (10, "⬛", "/today/")
        assert squares[0] != "⬛"

    def test_its_file_waits_until_the_day_is_over(self, guest, set_clock):
        set_clock("2027-01-09 22:00:00")
        session = records.first_try(guest.device, 3)
        file = f"{session.get_absolute_url()}replay.json"
        assert guest.get(file).status_code == 404
        assert file not in guest.get(session.get_absolute_url()).text
        set_clock("2027-01-09 23:00:00")
        assert guest.get(file).json() == checked_replay(session).to_dict()

    def test_it_is_in_the_history_and_the_export_but_in_no_chart(self, guest):
        session = records.first_try(guest.device, 3)
        page, export = guest.get("/me/"), guest.get("/me/export.json").json()
        assert (list(page.context["history"]), page.context["charts"]) == ([session], [])
        assert (export["bests"], export["sessions"]) == ([], [])
        assert export["other_sessions"][0]["day"] == str(session.daily_id)
        assert guest.post(f"/me/{session.pk}/exclude/").status_code == 404

    @pytest.mark.parametrize("over", [True, False])
    @pytest.mark.parametrize("guest_is_first", [True, False])
    def test_a_guests_move_into_an_account_and_of_two_the_earlier_counts(
        self, owner, guest_is_first, over
    ):
        old = DailyRound.objects.create(
            day=date(2020, 1, 1), game="fall", speed="standard", challenge="dig"
        )
        records.first_try(owner.device, 1, old)
        order = [owner.device, owner.user][:: 1 if guest_is_first else -1]
        earlier, _ = records.first_try(order[0], 2), records.first_try(order[1], 5, over=over)
        assert "The earlier try counts" in owner.post("/accounts/guest-rounds/", follow=True).text
        page = owner.get("/today/").context
        assert (page["first"], len(page["earlier"])) == (earlier, 1)
        assert owner.user.player.sessions.count() == 3

    def test_after_signing_in_the_guests_try_is_offered_in_place_of_a_second(self, owner):
        assert ">Start<" in owner.get("/today/").text
        session = records.first_try(owner.device, 2)
        page = owner.get("/today/").text
        assert (">Start<" in page, f"scored {session.score}" in page) == (False, True)
        moved = owner.post("/accounts/guest-rounds/", {"today": ""}, follow=True)
        assert (moved.context["first"], "The earlier try" in moved.text) == (session, False)


class TestPractice:
    @pytest.mark.parametrize("challenge", CARDS)
    async def test_it_lasts_a_minute_at_the_usual_speed(self, hub, guest, challenge):
        await (await guest.play("/ws/play/drop/")).new_session(speed="slow")
        assert (await sync(guest.get, f"/drop/practice/{challenge}/")).status_code == 200
        socket = await guest.play(f"/ws/practice/drop/{challenge}/")
        await socket.place(1)
        await socket.wait(60_000)
        state = await socket.until(phase="over")
        assert (state["challenge"], state["speed"], state["figure"] > 0) == (
            challenge,
            "slow",
            True,
        )
        assert not await sync(PersonalBest.objects.exists)

    async def test_each_try_has_new_pieces_and_another_challenge_ends_it(self, hub, guest):
        socket = await guest.play("/ws/practice/fall/dig/")
        await socket.place(1)
        await socket.new_session()
        await socket.place(1)
        assert (await guest.play("/ws/practice/fall/tidy/")).state["challenge"] == "tidy"
        assert await sync(GameSession.objects.ended().values("seed").distinct().count) == 2

    async def test_there_is_none_of_what_does_not_exist(self, hub):
        visitor = Visitor()
        for path in ["/ws/practice/fall/golf/", "/ws/practice/golf/dig/"]:
            assert await visitor.refusal(path) == 4003
        assert (await sync(visitor.get, "/practice/golf/")).status_code == 404
