"""The measuring half of long_sessions.py, which needs Django set up before it is imported."""

import asyncio
import sys
from collections import defaultdict
from statistics import median
from time import perf_counter
from typing import Any

from benchmarks.report import target
from games.infrastructure.compact_json import encode
from games.live import ownership
from games.live.hub import Hub
from games.live.owned_session import OwnedSession
from games.play.phases import Reason
from games.play.states import StateFeed
from tests.support import records
from tests.support.strategy import plan, well_played

# About five minutes at five inputs a second.
USUAL_PIECES = 300
PIECES_MEASURED = 200


async def _play_a_piece(
    hub: Hub, owned: OwnedSession, feed: StateFeed, took: dict[str, list[float]]
) -> None:
    live = owned.live
    for action in plan(live.game.board, live.game.active):
        start, now = perf_counter(), hub.clock()
        live.hear(now)
        live.act(live.game.placed, action)
        owned.changed()
        encode(feed.news(now, len(live.log)) or {})
        took["input"].append(perf_counter() - start)
    start = perf_counter()
    await hub.checkpoints.flush()
    took["checkpoint in Redis"].append(perf_counter() - start)
    start = perf_counter()
    owned.save()
    await owned.saved()
    took["save in the database"].append(perf_counter() - start)


async def _compare(sessions: list[Any]) -> list[dict[str, list[float]]]:
    hub = Hub.current()
    sessions_timed: list[tuple[OwnedSession, StateFeed, dict[str, list[float]]]] = []
    for session in sessions:
        owned = await ownership.take(hub, session.pk, Reason.TAKEN_OVER)
        assert owned
        owned.live.start(hub.clock())
        sessions_timed.append((owned, StateFeed(session.pk, owned.live, {}), defaultdict(list)))
    for _ in range(PIECES_MEASURED):
        for owned, feed, took in sessions_timed:
            await _play_a_piece(hub, owned, feed, took)
    await hub.close()
    return [took for _, _, took in sessions_timed]


def main() -> None:
    sessions = [
        records.solo_session(
            str(pieces), replay=well_played(speed="relaxed", seed="a", pieces=pieces), over=False
        )
        for pieces in [USUAL_PIECES, 10 * USUAL_PIECES]
    ]
    print(f"sessions of {sessions[0].event_count} and {sessions[1].event_count} inputs")
    usual, long = asyncio.run(_compare(sessions))
    ratios = []
    for what in usual:
        first, second = median(usual[what]) * 1e6, median(long[what]) * 1e6
        ratios.append(second / first)
        print(f"{what}: {first:.0f} us and {second:.0f} us: {second / first:.2f}x")
    sys.exit(not target("each the same, to within a tenth", met=max(ratios) <= 1.1))
