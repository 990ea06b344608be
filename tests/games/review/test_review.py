import io
from dataclasses import replace

import pytest
from django.core.management import CommandError, call_command

from engine import Replay
from games.models import Flag, GameSession, LogSegment
from games.play.states import game_fields
from games.review.indexed_replay import WINDOW_MS, IndexedReplay
from games.review.ledger import ledger
from tests.engine.test_recorded_games import RECORDED
from tests.support import records
from tests.support.local import sync

each_recording = pytest.mark.parametrize(
    "replay",
    [Replay.from_json(path.read_bytes()) for path in RECORDED],
    ids=[p.stem for p in RECORDED],
)


@each_recording
def test_the_ledger_accounts_run_forevery_piece_row_and_point(replay):
    game, entries = replay.run(), ledger(replay)
    assert sum(entry.drop_points + entry.clear_points for entry in entries) == game.score
    assert sum(entry.rows for entry in entries) == game.lines
    assert sum(entry.locked for entry in entries) == game.placed
    assert all(0 <= entry.drop_points <= 100 for entry in entries)


@each_recording
def test_each_window_of_frames_ends_where_the_engine_does(replay):
    replay = replace(replay, duration=replay.run().time)
    replay = replace(replay, events=[e for e in replay.events if e[0] <= replay.duration])
    indexed = IndexedReplay(replay)
    assert len(indexed.lock_times) == replay.run().placed
    for window in {0, indexed.last_window // 2, indexed.last_window}:
        until = min((window + 1) * WINDOW_MS - 1, replay.duration)
        so_far = replace(replay, events=[e for e in replay.events if e[0] <= until], duration=until)
        shown = {key: value for frame in indexed.frames(window) for key, value in frame.items()}
        assert shown.pop("time") <= until
        assert shown == game_fields(so_far.run())


@pytest.mark.django_db
class TestVerifyCommand:
    def test_an_honest_session_passes(self):
        records.solo_session("device")
        output = io.StringIO()
        call_command("verify", stdout=output)
        assert output.getvalue() == "1 checked; all match their replays.\n"

    @pytest.mark.parametrize(
        ("model", "change", "finding"),
        [
            (GameSession, {"score": 99_999}, "score: stored 99999"),
            (GameSession, {"seed": "luckier"}, "final position differs"),
            (GameSession, {"speed": "expert"}, "level: stored"),
            (LogSegment, {"events": [[1, "hard_drop"]]}, "its log has 1 of"),
            (LogSegment, {"events": [[1, "teleport"]]}, "unknown action 'teleport'"),
            (LogSegment, {"events": 7}, "cannot be read"),
        ],
    )
    def test_tampering_is_caught(self, model, change, finding):
        session = records.solo_session("device")
        model.objects.update(**change)
        output = io.StringIO()
        with pytest.raises(CommandError, match="1 of 1 sessions do not match"):
            call_command("verify", str(session.pk), stdout=output)
        assert output.getvalue().startswith(str(session.pk))
        assert finding in output.getvalue()

    def test_an_unknown_id_is_not_a_pass(self):
        with pytest.raises(CommandError, match="No ended session"):
            call_command("verify", "0" * 32)


@pytest.mark.parametrize(
    ("gap", "gaps", "flagged"), [(1900, 8, True), (1900, 2, False), (900, 8, False)]
)
async def test_a_page_that_holds_the_clock_back_by_keeping_quiet_is_flagged(
    hub, guest, gap, gaps, flagged
):
    socket = await guest.play("/ws/play/drop/")
    await socket.send("ping")
    await socket.next_of("pong")
    await socket.act("left")
    for _ in range(gaps):
        await socket.wait(gap)
    await socket.command("end", "over")
    findings = await sync(list, Flag.objects.values_list("reason", flat=True))
    figure = "The page went quiet 8 times, which held the clock back: 8 s of play took 15 s."
    assert findings == [figure] * flagged
