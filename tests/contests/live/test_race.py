"""What a screen is told of a turn's place and its rival, and the tablet of its lead."""

import pytest

from contests.hosting import actions, players
from contests.live import playing
from contests.live.race import Race
from contests.results.scoreboard import Scoreboard
from games.models import LogSegment
from games.review.ledger import ledger
from tests.games.review.test_playhead import until
from tests.support import records
from tests.support.evening import Evening
from tests.support.local import sync
from tests.support.strategy import well_played
from tests.support.turns import begun, contest_of, watch


def record_turn(contest, pieces):
    session = playing.due_turn(contest.pk, contest.night.host).session
    replay = well_played(contest.game, seed=session.seed, pieces=pieces)
    records.store(session, replay)
    return replay


def facing(evening, score):
    scoreboard = evening.scoreboard
    fields = Race(scoreboard, scoreboard.due).fields({"score": score, "placed": 0, "time": 0})
    return fields["place"], fields["rival"] and fields["rival"]["name"]


@pytest.mark.django_db(transaction=True)
class TestWhoTheRivalIs:
    def test_the_nearest_above_or_else_the_highest(self, guest):
        evening = Evening(guest, ["Ana", "Bo", "Cy", "Di"])
        assert facing(evening, 0) == (1, None)
        evening.play(30, 10, 20)
        evening.post("head-start/", name="Di", points=5)
        faced = [facing(evening, score) for score in [0, 5, 6, 25, 26]]
        assert faced == [(4, "Bo"), (3, "Cy"), (3, "Cy"), (1, "Ana"), (1, "Ana")]

    def test_only_someone_who_has_played_this_round(self, guest):
        evening = Evening(guest, rounds=2)
        evening.play(30, 10, 20)
        assert facing(evening, 0) == (3, None)
        evening.play(40)
        assert facing(evening, 0) == (3, "Bo")

    def test_in_a_play_off_only_its_scores_count(self, guest):
        evening = Evening(guest)
        evening.play(30, 30, 20)
        evening.post("play-off/")
        evening.play(4)
        assert [facing(evening, score) for score in [3, 5]] == [(2, "Ana"), (1, "Ana")]

    def test_never_a_damaged_record(self, guest):
        evening = Evening(guest)
        evening.play(30)
        LogSegment.objects.update(events="nonsense")
        assert facing(evening, 0) == (2, None)


async def test_without_a_piece_limit_it_keeps_time_and_then_stays_on_its_last_board(
    hub, guest, outsider
):
    contest, path = await contest_of(guest)
    replay = await sync(record_turn, contest, 8)
    screen, tablet = await watch(outsider, contest), await begun(guest, path, 0)
    for time in [1500, 3100]:
        hub.clock.now += time - screen.state.get("time", 0)
        frame, then = await screen.until(time=time), until(replay, time)
        shown = {name: getattr(then, name) for name in ["score", "placed", "board", "active"]}
        assert (frame["place"], frame["rival"]) == (2, {"name": "Ana", **shown})
        assert frame["lead"] == -then.score
        await tablet.until(chase=frame["chase"])
        assert frame["chase"] == {"place": 2, "name": "Ana", "gap": -replay.run().score}
    hub.clock.now += replay.duration
    rival = (await screen.until(time=3100 + replay.duration))["rival"]
    assert (rival["board"], rival["placed"], rival["active"]) == (replay.run().board, 8, None)


async def test_with_one_it_goes_piece_for_piece_and_follows_a_new_head_start(hub, guest, outsider):
    contest, path = await contest_of(guest, turn_pieces=20)
    totals = [entry.total for entry in ledger(await sync(record_turn, contest, 20))]
    screen, tablet = await watch(outsider, contest), await begun(guest, path, 0)
    await tablet.act("hard_drop", "hard_drop", "hard_drop")
    frame = await screen.until(placed=3)
    assert (frame["rival"]["placed"], frame["rival"]["score"]) == (3, totals[2])
    lead = frame["score"] - totals[2]
    await sync(actions.perform, contest, players.set_head_starts, host=None, points={"Bo": 9000})
    frame = await screen.until(place=1, lead=9000 + lead)
    await tablet.until(banked=9000, chase=frame["chase"])
    assert "rival" not in tablet.state


async def test_a_screen_that_stands_in_for_the_tablet_has_the_rival_too(hub, guest, outsider):
    contest, _ = await contest_of(guest)
    await sync(record_turn, contest, 5)
    await sync(records.play_turn, contest, 2, over=False)
    assert (await sync(Scoreboard.of, contest)).due.begun
    assert (await (await watch(outsider, contest)).receive())["rival"]["name"] == "Ana"


@pytest.mark.parametrize(
    ("score", "expected"),
    [(0, (4, "Di", -10)), (20, (2, "Ana", -30)), (50, (1, "Ana", 0)), (51, (1, "Ana", 1))],
)
def test_the_chase_is_of_the_next_above_or_else_of_the_nearest_behind(db, guest, score, expected):
    evening = Evening(guest, ["Ana", "Bo", "Di", "Cy"])
    evening.play(50, 20, 10)
    scoreboard = evening.scoreboard
    assert Race(scoreboard, scoreboard.due).chase(score, {}) == expected
