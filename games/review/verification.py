"""Checks a stored result against its own seed and inputs, and flags what it finds."""

from engine import Game, Replay
from games.models import Concern, Flag, GameSession, PersonalBest
from games.play.damage import DamagedError, sound_state
from games.play.phases import Reason
from games.plumbing.courtesy import considerately
from games.review.steps import steps

_BESTS_AT_ONCE = 20


def checked_replay(session: GameSession) -> Replay:
    """Whoever first meets a damaged log flags it for staff. Raises DamagedError."""
    try:
        return session.replay()
    except DamagedError as error:
        Flag.objects.raise_damage(session, error)
        raise


def verify(session: GameSession) -> list[str]:
    """Each way in which the stored result differs from the replayed one."""
    try:
        found = _mismatches(session)
    except DamagedError as error:
        Flag.objects.raise_damage(session, error)
        return [f"the record cannot be read: {error}"]
    if found:
        reason = f"It does not match its replay: {'; '.join(found)}."
        Flag.objects.raise_once(session, Concern.MISMATCH, reason)
    return found


def check_older_bests() -> bool:
    """A best is checked as it is set, but an upgrade brings some that never were. True if any."""
    bests = PersonalBest.objects.filter(pace_checked=False).select_related("session")
    batch = list(bests[:_BESTS_AT_ONCE])
    for best in considerately(batch, every=1):
        best.check_pace()
    return bool(batch)


def _mismatches(session: GameSession) -> list[str]:
    replay, final = session.replay(), Game.restore(sound_state(session.state).game)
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
