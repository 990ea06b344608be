"""The `state` messages. Each is built from named fields, so the seed cannot slip out."""

from typing import Any, TypeAlias
from uuid import UUID

from engine import Game
from games.play.phases import Phase, Reason
from games.play.session import LiveSession

State: TypeAlias = dict[str, Any]


def game_fields(game: Game) -> State:
    """The fields that a page needs to draw a game."""
    return {
        "board": game.board,
        "active": game.active,
        "ghost": game.ghost,
        "next": game.next,
        "hold": game.hold,
        "can_hold": game.can_hold,
        "score": game.score,
        "lines": game.lines,
        "level": game.level,
        "combo": game.combo,
        "placed": game.placed,
        "cleared": game.cleared,
        **_challenge_fields(game),
    }


def _challenge_fields(game: Game) -> State:
    if not (key := game.rules.challenge):
        return {}
    return {"challenge": key, "figure": game.score, "marks": game.marks, "wells": game.wells}


def full_state(session_id: UUID, live: LiveSession, now: int) -> State:
    rules = live.game.rules
    state = {
        "type": "state",
        "session": str(session_id),
        "game": rules.game,
        "speed": rules.speed,
        "steady": rules.steady,
        **game_fields(live.game),
        "ack": 0,
        "phase": live.phase.value,
        "reason": live.reason and live.reason.value,
        "time": live.game.time,
        "time_limit": live.limits.time,
        "piece_limit": live.limits.pieces,
        "countdown_ms": live.countdown_left(now),
    }
    if live.phase is Phase.OVER:
        state["active"] = state["ghost"] = None
    return state


class StateFeed:
    """Remembers what one page has been told about a session, to tell it only what is new."""

    def __init__(self, session_id: UUID, live: LiveSession, extras: dict[str, Any]) -> None:
        self.extras = extras
        self._session_id = session_id
        self._live = live
        self._told: State = {}
        self._standing: tuple[object, ...] = ()

    def news(self, now: int, ack: int) -> State | None:
        live, told = self._live, self._told
        game = live.game
        current: State
        standing = (live.phase, live.reason, self.extras)
        if standing != self._standing:
            self._standing = standing
            current = full_state(self._session_id, live, now) | self.extras
            if current["phase"] == told.get("phase") and game.placed == told["placed"]:
                del current["time"], current["countdown_ms"]
        elif live.phase is Phase.OVER:
            current = {}
        elif game.placed != told["placed"]:
            current = game_fields(game) | {"time": game.time}
        elif game.can_hold != told["can_hold"]:
            current = game_fields(game)
        else:
            # The usual case, and worth its own branch: only the piece in the air has moved.
            current = {"active": game.active, "ghost": game.ghost, "score": game.score}
            if "figure" in told:
                current["figure"] = game.score
        current["ack"] = ack
        news = {key: value for key, value in current.items() if told.get(key, ...) != value}
        if not news:
            return None
        if "placed" in news:
            news["cleared"] = game.cleared
        told.update(news)
        news["type"] = "state"
        return news

    def saving_notice(self, ack: int) -> State:
        """A "paused, saving" state, sent while an ended session's result is not yet stored."""
        news = {"type": "state", "ack": ack, "phase": Phase.PAUSED, "reason": Reason.SAVING}
        self._told.update(news)
        return news
