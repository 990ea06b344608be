"""The relay's topics for nights and contests, and how often messages are sent on them."""

from uuid import UUID

# Screens say that they are watching this often; a turn sends frames for a while after hearing it.
HEARTBEAT_SECONDS = 3.0
WATCHED_FOR_SECONDS = 3 * HEARTBEAT_SECONDS
# Leaves room, within 15 frames a second, for the one that a screen gets on joining.
FRAME_GAP_SECONDS = 0.075
# For those of a crowd whose wells are not on show.
OFF_SHOW_GAP_SECONDS = 1.0
SPOTLIGHT_EVERY_SECONDS = 0.5


def changes_topic(code: str) -> str:
    """The topic that announces a night's new version."""
    return f"changes.{code}"


def frames_topic(contest_id: UUID) -> str:
    return f"frames.{contest_id}"


def scores_topic(contest_id: UUID) -> str:
    """The topic on which turns that are played at once share their scores."""
    return f"scores.{contest_id}"


def watching_topic(contest_id: UUID) -> str:
    return f"watching.{contest_id}"


def cheers_topic(code: str) -> str:
    return f"cheers.{code}"


def skip_topic(code: str) -> str:
    return f"skip.{code}"
