"""What a killed server leaves behind, when the phones never come back."""

from contextlib import suppress
from unittest import mock

from contests.live import playing
from contests.nights import changing
from contests.results.status import TurnStatus
from games.live.dead_servers import DeadServers
from tests.support import kills, records
from tests.support.clubs import Circle
from tests.support.evening import Evening
from tests.support.local import sync
from tests.support.phones import seated
from tests.support.turns import watch


def on_phones(host, names, **options):
    evening = Evening(host, names, together=True, **options)
    phones = [seated(host, evening.contest.code, name) for name in names]
    turns = [playing.due_turn(evening.contest.pk, phone.device, seat=True) for phone in phones]
    return evening, turns


def race_and_kill(host, scores):
    evening, turns = on_phones(host, [f"P{score}" for score in scores])
    for turn in turns:
        playing.note_ready(turn, kills.held_by_a_dead_server(turn.session))
    for turn, score in zip(turns, scores, strict=True):
        turn.session.refresh_from_db()
        replay = records.scoring(score, evening.contest.rules, turn.session.seed)
        records.store(turn.session, replay, over=False)
        kills.held_by_a_dead_server(turn.session)
    return evening


async def test_screens_hear_that_a_race_is_finished_only_with_every_score_in(hub, guest):
    evening = await sync(race_and_kill, guest, range(1, 9))
    screen = await watch(guest, evening.contest)
    with kills.no_patience():
        assert await sync(evening.do, "finish") is None
        while not (message := await screen.next_of("standings"))["finished"]:
            pass
    assert [row["score"] for row in message["standings"]] == [8, 7, 6, 5, 4, 3, 2, 1]


def test_nor_does_the_host_while_those_scores_are_outstanding(transactional_db, guest):
    evening = race_and_kill(guest, [1, 2])
    with kills.killed_after(100):
        evening.do("finish")
    assert not evening.get("standings.json").json()["finished"]
    assert "The last scores are coming in" in evening.get().text
    kills.restart()
    assert evening.get("standings.json").json()["finished"]
    assert evening.table == [(1, "P2", 2, 1), (2, "P1", 1, 0)]


async def test_a_phone_that_was_ready_is_away_and_the_host_can_go_on(hub, guest):
    def shown():
        page = evening.get("tools/")
        return [row.status for row in page.context["rows"]], page.text

    evening, (ana, _bo) = await sync(on_phones, guest, ["Ana", "Bo"])
    await sync(playing.note_ready, ana, await sync(kills.held_by_a_dead_server, ana.session))
    assert (await sync(shown))[0] == [TurnStatus.READY, TurnStatus.AWAY]
    dead_servers = DeadServers(hub)
    for _look in range(2):
        await dead_servers.free_their_turns()
    statuses, page = await sync(shown)
    assert statuses == [TurnStatus.AWAY, TurnStatus.AWAY]
    assert f'?turn={ana.pk}" data-in-place>Play here' in page
    assert await sync(evening.do, "postpone", turn=ana.pk) is None


def test_the_season_gets_a_night_whose_last_turn_was_only_just_stored(owner):
    circle = Circle(owner)
    evening = circle.evening(["Ana", "Bo"])
    evening.play(1)
    (turn,) = evening.play(2, over=False)
    with (
        mock.patch.object(changing, "settle_now", side_effect=kills.Killed),
        suppress(kills.Killed),
    ):
        records.store(turn.session, records.scoring(2, turn.contest.rules, turn.session.seed))
    evening.end("lapsed")
    assert (evening.table[0][1], circle.points) == ("Bo", {})
    kills.restart()
    assert circle.points == {"Bo": 10, "Ana": 8}
