"""What the host may do, and why not. Pages offer what this allows, and nothing else is done."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from contests.bounds import MOST_ENTRANTS
from contests.models import Entrant, Turn
from contests.results.status import ContestStatus
from games.infrastructure import wall_clock

if TYPE_CHECKING:
    from contests.results.scoreboard import Scoreboard

NIGHT_HAS_ENDED = _("This night has ended, so nothing in it can be played or changed.")

_BECAUSE_IT_IS = {
    ContestStatus.AWAITS_HEATS: _(
        "The final waits until every heat is finished, because its players may change."
    ),
    ContestStatus.PLAY_OFF: _("The totals are final, because they led to a play-off."),
    ContestStatus.ENDING: _("The last scores are still coming in. Try again in a moment."),
    ContestStatus.FINISHED: _("The contest is finished. Press Play again to play on."),
    ContestStatus.DISCARDED: _("This contest was discarded. Bring it back first."),
}
_WARM_UP_IS_OVER = _("The warm-up is over.")


class Rule(NamedTuple):
    when: set[ContestStatus]
    to: type[Turn | Entrant] | None = None
    unless: Callable[["Scoreboard", Any], StrOrPromise] = lambda _board, _subject: ""
    """Gives the cause of a refusal, in which `name` is the player's, or an empty string."""
    says: Mapping[ContestStatus, StrOrPromise] = {}
    """Where the usual cause for a status would not be the point."""


def _sealed(board: "Scoreboard") -> StrOrPromise:
    if board.contest.play_off_round:
        return _BECAUSE_IT_IS[ContestStatus.PLAY_OFF]
    return _("These results are final. Press Play again to play on.")


def _full(board: "Scoreboard", _subject: None = None) -> StrOrPromise:
    taken = _("All %(limit)d places are taken. Withdraw someone first.")
    limit = board.contest.most_players
    return taken % {"limit": limit} if len(board.active) >= limit else ""


def _add(board: "Scoreboard", _subject: None) -> StrOrPromise:
    too_long = _("A contest lists at most %(limit)d, withdrawn players too.")
    limit = max(MOST_ENTRANTS, board.contest.most_players)
    return _full(board) or (too_long % {"limit": limit} if len(board.entrants) >= limit else "")


def _postpone(board: "Scoreboard", turn: Turn) -> StrOrPromise:
    others = [each for each in board.schedule.waiting if each.round == board.playable[0].round]
    if turn not in others:
        return _("%(name)s's turn is not waiting to be played.")
    gives_way = turn != others[-1] or (len(others) > 1 and turn in board.playable)
    return "" if gives_way else _("%(name)s is already last in this round.")


def _withdraw(_board: "Scoreboard", who: Entrant) -> StrOrPromise:
    return _("%(name)s has already withdrawn.") if who.withdrawn else ""


def _reinstate(board: "Scoreboard", who: Entrant) -> StrOrPromise:
    if board.contest.sealed_at and not board.contest.play_off_round:
        return _sealed(board)
    return _full(board) if who.withdrawn else _("%(name)s has not withdrawn.")


def _retake(board: "Scoreboard", turn: Turn) -> StrOrPromise:
    if not board.contest.is_unsealed(turn.round):
        return _sealed(board)
    if not turn.begun:
        return _("%(name)s has not played that turn yet.")
    if turn.warm_up and not board.schedule.is_before_first_round:
        return _WARM_UP_IS_OVER
    return _("Reinstate %(name)s first.") if turn.entrant.withdrawn else ""


def _take_back(board: "Scoreboard", turn: Turn) -> StrOrPromise:
    is_one = turn in board.schedule.retakes and turn in board.schedule.waiting
    return "" if is_one else _("That is not a retake, or it has begun already.")


def _offer_warm_up(board: "Scoreboard", who: Entrant) -> StrOrPromise:
    in_time = board.contest.warm_up and board.schedule.is_before_first_round
    has_one = any(turn.warm_up and turn.entrant == who for turn in board.turns)
    may = in_time and not (has_one or who.withdrawn)
    return "" if may else _("%(name)s cannot be given a warm-up now.")


def _skip_warm_up(board: "Scoreboard", who: Entrant) -> StrOrPromise:
    has_one = any(turn.warm_up and turn.entrant == who for turn in board.schedule.waiting)
    return "" if has_one else _("%(name)s has no warm-up left to play.")


def _go(board: "Scoreboard", _subject: None) -> StrOrPromise:
    if not board.schedule.gathering:
        return _("Nobody is waiting to start together.")
    return "" if board.schedule.present else _("None of the players' phones is connected.")


def _go_on(board: "Scoreboard", turn: Turn) -> StrOrPromise:
    return "" if turn in board.schedule.stalled else _("Nobody is keeping the others waiting.")


def _hold(board: "Scoreboard", _subject: None) -> StrOrPromise:
    return "" if board.count_ends_at else _("No count is running.")


def _run_out(board: "Scoreboard", _subject: None) -> StrOrPromise:
    is_due = board.count_ends_at and board.count_ends_at <= wall_clock.now()
    return "" if is_due else "The count has not run out."


def _end_turn(board: "Scoreboard", turn: Turn) -> StrOrPromise:
    is_in_it = turn in board.playable and turn.played
    return "" if is_in_it else _("%(name)s is not in the middle of that turn.")


def _head_start(board: "Scoreboard", _subject: None) -> StrOrPromise:
    return _("A party has boosts, and no head starts.") if board.party else ""


def _play_off(board: "Scoreboard", _subject: None) -> StrOrPromise:
    if board.party:
        return _("A party has no play-off: a tie is shared.")
    if len(board.leaders) < 2:
        return _("There is no tie for first place, so there is no play-off.")
    present = [who for who in board.leaders if not who.withdrawn]
    return "" if present[1:] else _("A play-off needs two tied leaders who have not withdrawn.")


_ROUNDS = {ContestStatus.WARM_UP, ContestStatus.PLAYING}
_UNDER_WAY = _ROUNDS | {ContestStatus.PLAY_OFF}
_OPEN = _UNDER_WAY | {ContestStatus.FINISHED}
_IN_THE_NIGHT = _OPEN | {ContestStatus.ENDING, ContestStatus.AWAITS_HEATS}
_NOT_WARMING_UP = dict.fromkeys(_OPEN, _WARM_UP_IS_OVER)

RULES = {
    "add": Rule(_ROUNDS, unless=_add),
    "head_start": Rule(
        _ROUNDS,
        unless=_head_start,
        says={ContestStatus.FINISHED: _("The contest is finished, so its head starts are final.")},
    ),
    "offer_warm_up": Rule(_ROUNDS, Entrant, _offer_warm_up, _NOT_WARMING_UP),
    "skip_warm_up": Rule({ContestStatus.WARM_UP}, Entrant, _skip_warm_up, _NOT_WARMING_UP),
    "skip_warm_ups": Rule({ContestStatus.WARM_UP}, says=_NOT_WARMING_UP),
    "postpone": Rule(_UNDER_WAY, Turn, _postpone),
    "withdraw": Rule(_UNDER_WAY, Entrant, _withdraw),
    "take_back": Rule(_UNDER_WAY, Turn, _take_back),
    "go": Rule(_UNDER_WAY, unless=_go),
    "go_on": Rule(_UNDER_WAY, Turn, _go_on),
    "hold": Rule(_UNDER_WAY, unless=_hold),
    "run_out": Rule(_UNDER_WAY, unless=_run_out),
    "end_turn": Rule(_UNDER_WAY, Turn, _end_turn),
    "call_phones": Rule(_UNDER_WAY),
    "finish": Rule(_UNDER_WAY),
    "retake": Rule(_OPEN, Turn, _retake),
    "reinstate": Rule(_OPEN, Entrant, _reinstate),
    "play_off": Rule(
        {ContestStatus.FINISHED},
        unless=_play_off,
        says=dict.fromkeys(_ROUNDS, _("A play-off has to wait until the contest is finished."))
        | {ContestStatus.PLAY_OFF: _("The play-off is under way already.")},
    ),
    "rematch": Rule(_IN_THE_NIGHT),
    "discard": Rule(_IN_THE_NIGHT),
    "bring_back": Rule(
        {ContestStatus.DISCARDED},
        says=dict.fromkeys(_IN_THE_NIGHT, _("This contest has not been discarded.")),
    ),
}


def why_not(board: "Scoreboard", kind: str, subject: Turn | Entrant | None = None) -> str:
    """The cause for refusing an action, or an empty string. Without its subject, for any."""
    rule = RULES[kind]
    if board.contest.night.has_ended:
        return str(NIGHT_HAS_ENDED)
    if board.status not in rule.when:
        return str(rule.says.get(board.status) or _BECAUSE_IT_IS[board.status])
    if rule.to and not subject:
        return ""
    who = subject.entrant if isinstance(subject, Turn) else subject
    return str(rule.unless(board, subject)) % {"name": who}


class Offers:
    """For templates: `may.finish` is true or false, and `may.retake` has the turns."""

    def __init__(self, board: "Scoreboard") -> None:
        self._board = board
        self._known: dict[str, bool | list[Turn | Entrant]] = {}

    def __getitem__(self, kind: str) -> bool | list[Turn | Entrant]:
        if kind not in self._known:
            board, to = self._board, RULES[kind].to
            subjects = board.turns if to is Turn else board.entrants
            allowed = (each for each in subjects if not why_not(board, kind, each))
            self._known[kind] = list(allowed) if to else not why_not(board, kind)
        return self._known[kind]
