"""What a ranking screen is shown, as read from the database."""

from typing import Any, NamedTuple
from uuid import UUID

from django.utils import translation

from contests import access
from contests.clubs import announcing
from contests.live.focus import in_focus, revision
from contests.models import Joining, Night, Turn
from contests.people.badges import badge_classes
from contests.results import exports, targets
from contests.results.award_giving import give_awards
from contests.results.night import NightResults
from contests.results.scoreboard import Scoreboard
from contests.sockets.turn import turn_fields
from games.live import ownership
from games.live.hub import Hub
from games.models import GameSession
from games.play.damage import DamagedError
from games.play.log import EventLog
from games.play.runner import may_be_shown
from games.play.states import State, full_state
from games.storage import database

_NO_RESULTS: dict[str, Any] = {"table": [], "tie_break": ""}


class ScreenView(NamedTuple):
    standings: dict[str, Any]
    contest_id: UUID | None = None
    begun: tuple[Turn, ...] = ()
    has_ended: bool = False


def load(code: str, language: str = "en") -> ScreenView | None:
    if not (night := access.night_with_code(code)):
        return None
    # Its socket is about to be closed, so a screen asks by this whether there is any news.
    ended = revision(night) if night.has_ended else None
    if not (scoreboard := in_focus(night)):
        nothing = {"finished": True, "code": night.code, "up_next": None}
        nothing |= {"playing": [], "standings": []}
        detail: dict[str, Any] = {"contest": None, "wells": [], "last_turn": None, "ended": ended}
        with translation.override(language):
            detail |= _NO_RESULTS | _phones(night) | {"club": announcing.for_screen(night, None)}
        return ScreenView({"type": "standings", **nothing, "detail": detail}, has_ended=bool(ended))
    with translation.override(language):
        results = _results(night, scoreboard) if scoreboard.finished else _NO_RESULTS
        detail = _detail(scoreboard) | results | _phones(night) | {"ended": ended}
        detail["club"] = announcing.for_screen(night, scoreboard)
    standings = {"type": "standings", **exports.standings_json(scoreboard), "detail": detail}
    begun = tuple(turn for turn in scoreboard.queue.on_show if turn.begun)
    return ScreenView(standings, scoreboard.contest.pk, begun, bool(ended))


async def saved_frame(hub: Hub, turn: Turn) -> State | None:
    """For a turn whose device is not there to send frames. None if its record is damaged."""
    # The scoreboard leaves out the saved state.
    if not (session := await hub.query(GameSession.objects.filter(turn=turn).first)):
        return None
    try:
        live = await ownership.newest_copy(hub, session, session.saved(), EventLog())
    except DamagedError:
        return None
    if not may_be_shown(live, result_stored=session.ended_at is not None):
        live = database.as_saved(session)
    return full_state(session.pk, live, 0) | turn_fields(turn) | {"ready": False}


def _phones(night: Night) -> dict[str, Any]:
    """Those who are waiting are only counted: no screen shows a name before it is admitted."""
    seated = night.people.exclude(seat="")
    return {
        "seated": [{"name": each.name, "badge": badge_classes(each.badge)} for each in seated],
        "waiting": night.seat_requests.filter(removed=False).count(),
        "may_join": night.joining != Joining.CLOSED,
    }


def _results(night: Night, scoreboard: Scoreboard) -> dict[str, Any]:
    """Gives out the awards, and returns the table. It reads the whole night, so not during play."""
    results = NightResults.of(night)
    give_awards(results, [scoreboard])
    table = [
        exports.table_row(row) | {"badge": badge_classes(row.person.badge)}
        for row in results.table_so_far
    ]
    return {"table": table, "tie_break": results.tie_break}


def _detail(scoreboard: Scoreboard) -> dict[str, Any]:
    contest, due, queue = scoreboard.contest, scoreboard.due, scoreboard.queue
    against = targets.totals_around(scoreboard, due) if due else {}
    return {
        "contest": contest.created_at.isoformat(),
        "game": contest.game,
        "title": contest.title,
        "stage": due and due.stage_label,
        "left_out": scoreboard.left_out,
        "play_off": bool(due and due.play_off),
        "warm_up": bool(due and due.warm_up),
        "gathering": bool(queue.gathering),
        "wells": [
            {
                "turn": turn.pk,
                "entrant": turn.entrant_id,
                "head_start": turn.head_start,
                "banked": targets.banked(scoreboard, turn),
                "on_phone": bool(turn.entrant.person.seat),
                "ended": turn.ended,
            }
            for turn in queue.on_show
        ],
        "last_turn": last.pk if (last := scoreboard.just_played) else None,
        "next_player": queue.next_alone and queue.next_alone.entrant.name,
        "rows": [
            {
                "entrant": row.entrant.pk,
                "badge": badge_classes(row.entrant.badge),
                "withdrawn": row.entrant.withdrawn,
                "played": row.played,
                "head_starts": row.head_starts,
                "play_offs": [t.score for t in row.play_offs if t and scoreboard.counts(t)],
                "against": against.get(row.entrant),
                "award": row.award and row.award._asdict(),
            }
            for row in scoreboard.standings
        ],
    }
