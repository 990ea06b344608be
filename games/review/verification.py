"""Checks a stored result against its own seed and inputs, and flags what it finds."""

from engine import Game, Replay
from games.models import Concern, Flag, GameSession, PersonalBest
from games.play import drop_rate
from games.play.damage import DamagedError, validated_state
from games.play.phases import Reason
from games.review.steps import steps


def checked_replay(session: GameSession) -> Replay:
    """The session's replay. If its log is damaged, flags it for staff and raises DamagedError."""
    try:
        return session.replay()
    except DamagedError as error:
        Flag.objects.raise_damage(session, error)
        raise


def verify(session: GameSession) -> list[str]:
    """Replays a session, flags any problem, and lists how the stored result differs."""
    try:
        replay = session.replay()
        found = _mismatches(session, replay)
    except DamagedError as error:
        Flag.objects.raise_damage(session, error)
        return [f"the record cannot be read: {error}"]
    if found:
        reason = f"It does not match its replay: {'; '.join(found)}."
        Flag.objects.raise_once(session, Concern.MISMATCH, reason)
    # A best is checked for this as it is set, but those from release 1.0.0 were not.
    too_fast = drop_rate.finding(replay.events)
    if too_fast and PersonalBest.objects.filter(session=session).exists():
        Flag.objects.raise_once(session, Concern.TOO_FAST, too_fast)
    return found


def _mismatches(session: GameSession, replay: Replay) -> list[str]:
    final = Game.restore(validated_state(session.state).game)
    game = Game(replay.rules, replay.seed)
    for _ in steps(game, replay.events, replay.duration):
        pass
    figures = {
        "score": (session.score, game.score),
        "lines": (session.lines, game.lines),
        "level": (session.level, game.level),
        "pieces": (session.placed, game.placed),
        "duration": (session.duration, game.time),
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
