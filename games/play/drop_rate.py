"""Whether pieces were dropped faster than hands can. docs/admin.md has the reasons."""

from collections.abc import Iterable

from engine.replay import Event

# Long enough that neither a burst nor inputs bunched by a network stall can fill it.
RUN_OF_PIECES = 30
MOST_PIECES_A_SECOND = 10


def fastest_run(events: Iterable[Event]) -> int | None:
    """The shortest time in ms for `RUN_OF_PIECES` hard drops. None if there were too few."""
    drops = [time for time, action in events if action == "hard_drop"]
    runs = zip(drops, drops[RUN_OF_PIECES:], strict=False)
    return min((last - first for first, last in runs), default=None)


def finding(events: Iterable[Event]) -> str | None:
    took = fastest_run(events)
    if took is None or took * MOST_PIECES_A_SECOND >= RUN_OF_PIECES * 1000:
        return None
    return (
        f"{RUN_OF_PIECES} pieces in a row were dropped in {took / 1000:.2f} s: "
        f"{RUN_OF_PIECES * 1000 / max(took, 1):.1f} a second, "
        f"where hands stay under {MOST_PIECES_A_SECOND}."
    )
