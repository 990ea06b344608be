"""Whether a page's silences slowed the game enough to help. docs/admin.md has the reasons."""

import re
from collections.abc import Iterable

from games.play.session import GRACE_MS

LEAST_MS = 5000
LEAST_SHARE = 0.1


def finding(stalls: Iterable[str], duration: int) -> str | None:
    """The reason to flag a session for its stalls, or None. `stalls` are timeline details."""
    stood = [int(length) - GRACE_MS for length in re.findall(r"\d+(?= ms)", " ".join(stalls))]
    if sum(stood) < max(LEAST_MS, LEAST_SHARE * duration):
        return None
    return (
        f"The page went quiet {len(stood)} times, which held the clock back: "
        f"{duration / 1000:.0f} s of play took {(duration + sum(stood)) / 1000:.0f} s."
    )
