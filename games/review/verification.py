"""Checks a stored result against its own seed and inputs."""

from engine import Game, Replay, ReplayError
from games.models import GameSession
from games.play.phases import Reason
from games.review.steps import steps
from games.storage.database import as_saved


def checked_replay(session: GameSession) -> Replay:
    """The session's replay. Raises ReplayError, with the cause, if its log is not a valid one."""
    try:
        record = session.replay().to_dict()
    except (TypeError, ValueError):
        raise ReplayError("its log is not a list of [time, action] pairs") from None
    return Replay.from_dict(record | {"version": session.replay_version})


def mismatches(session: GameSession) -> list[str]:
    """Each way in which the stored result differs from the replayed one."""
    try:
        replay = checked_replay(session)
        final = as_saved(session).game
    except (ValueError, KeyError, TypeError) as error:
        return [f"the record cannot be read: {error}"]
    game = Game(replay.rules, replay.seed)
    for _ in steps(game, replay.events, replay.duration):
        pass
    figures = {
        "score": (session.score, game.score),
        "lines": (session.lines, game.lines),
        "level": (session.level, game.level),
        "pieces": (session.placed, game.placed),
        "duration": (session.duration, game.time),
        "inputs": (session.event_count, len(replay.events)),
        "topped out": (
            session.reason == Reason.TOP_OUT,
            game.over and game.placed != session.piece_limit,
        ),
    }
    found = [
        f"{name}: stored {stored}, replayed {replayed}"
        for name, (stored, replayed) in figures.items()
        if stored != replayed
    ]
    if final.result() != game.result():
        found.append("the final position differs")
    return found
