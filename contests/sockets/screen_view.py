"""What a ranking screen is shown, as read from the database."""

from typing import Any, NamedTuple
from uuid import UUID

from django.utils import translation
from django.utils.translation import gettext as _

from contests import access
from contests.clubs import announcing
from contests.models import Joining, Team, Turn
from contests.nights.network import Network
from contests.nights.state import NightState
from contests.people.badges import badge_classes
from contests.results import exports, targets
from contests.results.award_giving import give_awards
from contests.results.night import NightResults
from contests.results.scoreboard import Scoreboard
from contests.results.status import ContestStatus
from contests.rules.table import TeamRow
from contests.sockets import party_view
from contests.sockets.turn import turn_fields
from contests.wording import listed, named_or_counted
from games.live import ownership
from games.live.hub import Hub
from games.models import GameSession
from games.play.damage import DamagedError
from games.play.log import EventLog
from games.play.phases import Phase
from games.play.runner import may_be_shown
from games.play.states import State, full_state
from games.storage import database


class ScreenView(NamedTuple):
    standings: dict[str, Any]
    scoreboard: Scoreboard | None
    has_ended: bool

    @property
    def contest_id(self) -> UUID | None:
        return self.scoreboard.contest.pk if self.scoreboard else None

    @property
    def begun(self) -> tuple[Turn, ...]:
        on_show = self.scoreboard.schedule.on_show if self.scoreboard else []
        return tuple(turn for turn in on_show if turn.begun)


def load(code: str, language: str = "en") -> ScreenView | None:
    night = access.night_with_code(code)
    return of(NightState.shared(night), language) if night else None


def of(state: NightState, language: str) -> ScreenView:
    night, scoreboard = state.night, state.scoreboard
    standings = {
        "finished": True,
        "code": night.code,
        "up_next": None,
        "playing": [],
        "standings": [],
    }
    # Its socket is about to be closed, so a screen goes by this to know of any later change.
    ended = night.has_ended and not (scoreboard and scoreboard.status is ContestStatus.ENDING)
    detail: dict[str, Any] = {
        "contest": None,
        "wells": [],
        "last_turn": None,
        "table": [],
        "tie_break": "",
        "heat": None,
        "teams": [],
        "teams_tonight": [],
    }
    with translation.override(language):
        if scoreboard:
            standings = exports.standings_json(scoreboard)
            detail |= (_results(state, scoreboard) if standings["finished"] else {}) | _detail(
                scoreboard
            )
        detail |= _phones(state) | {"club": announcing.for_screen(night, scoreboard)}
    detail["ended"] = state.version if ended else None
    return ScreenView({"type": "standings", **standings, "detail": detail}, scoreboard, ended)


def without_secrets(frame: State) -> State:
    """Takes out what a player could study: the pieces to come, and any well while play waits."""
    frame = frame | {"next": [], "hold": None}
    if frame["phase"] in {Phase.READY, Phase.PAUSED}:
        empty = {"board": ["." * len(row) for row in frame["board"]], "active": None}
        frame |= empty | {"ghost": None, "rival": frame["rival"] and frame["rival"] | empty}
    return frame


async def saved_frame(hub: Hub, turn: Turn) -> State | None:
    """A frame from the saved game, for a turn whose device sends none. None if it is damaged."""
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


def _phones(state: NightState) -> dict[str, Any]:
    """The screen's data about phones. Waiting ones are only counted, to hide unadmitted names."""
    guests = state.lined_up if state.night.on_phones else state.seated.values()
    return {
        "seated": [{"name": each.name, "badge": badge_classes(each.worn_badge)} for each in guests],
        "network": Network.changes,
        "waiting": sum(not request.removed for request in state.requests.values()),
        "may_join": state.night.joining != Joining.CLOSED,
    }


def _results(state: NightState, scoreboard: Scoreboard) -> dict[str, Any]:
    """Gives out the awards, and returns the table. It reads the whole night, so not during play."""
    results = state.results
    give_awards(results, [scoreboard])
    table = [
        exports.table_row(row) | {"badge": badge_classes(row.person.worn_badge)}
        for row in results.table_so_far
    ]
    detail = {"table": table, "tie_break": results.tie_break, "heat": _heat(results, scoreboard)}
    return detail | {"teams_tonight": _team_rows(results.teams)}


def _team_rows(table: list[TeamRow[Team]]) -> list[dict[str, Any]]:
    return [exports.team_row(row) | {"badge": badge_classes(row.team.badge)} for row in table]


def _heat(results: NightResults, scoreboard: Scoreboard) -> dict[str, Any] | None:
    """Who goes through from a heat that has ended, and who plays next."""
    if not (scoreboard.contest.is_heat and (heats := results.heats_of(scoreboard.contest))):
        return None
    through = [who.pk for who in scoreboard.entrants if who.person in heats.through]
    stage = heats.to_start
    words = _("Next: %(stage)s, with %(names)s.")
    following = stage and words % {"stage": stage.label, "names": listed(stage.people)}
    return {"through": through, "next": following or ""}


def _teams_of(scoreboard: Scoreboard) -> list[TeamRow[Team]]:
    """The contest's team table, including the teams that have nobody placed yet."""
    placed = {row.team: row for row in scoreboard.team_table}
    others = dict.fromkeys(team for team in scoreboard.teams.values() if team not in placed)
    return [*placed.values(), *(TeamRow(len(placed) + 1, team, 0) for team in others)]


def _detail(scoreboard: Scoreboard) -> dict[str, Any]:
    contest, due, schedule = scoreboard.contest, scoreboard.due, scoreboard.schedule
    ends_at = scoreboard.count_ends_at
    against = targets.totals_around(scoreboard, due) if due else {}
    return {
        "contest": contest.created_at.isoformat(),
        "game": contest.game,
        "title": contest.title,
        "stage": due and due.stage_label,
        "left_out": scoreboard.left_out,
        "play_off": bool(due and due.play_off),
        "warm_up": bool(due and due.is_unranked),
        "is_a_crowd": scoreboard.is_a_crowd,
        "teams": [] if contest.heats_id else _team_rows(_teams_of(scoreboard)),
        "party": party_view.for_screen(scoreboard),
        "decided_by": scoreboard.tie_break if scoreboard.finished else "",
        "gathering": bool(schedule.gathering),
        "count": ends_at
        and {
            "ends_at": ends_at.timestamp() * 1000,
            "missing": named_or_counted(scoreboard.missing),
        },
        "wells": [
            {
                "turn": turn.pk,
                "entrant": turn.entrant_id,
                "head_start": turn.head_start,
                "banked": targets.banked(scoreboard, turn),
                "boost": float(turn.boost or 1),
                "on_phone": bool(turn.phone) and not turn.is_on_hosts_device,
                "is_borrowed": bool(turn.phone) and not turn.entrant.person.seat,
                "comes_back": turn.put_off,
                "ended": turn.ended,
            }
            for turn in schedule.on_show
        ],
        "last_turn": last.pk if (last := scoreboard.just_played) else None,
        "next_player": schedule.next_alone and schedule.next_alone.entrant.name,
        "rows": [
            {
                "entrant": row.entrant.pk,
                "badge": badge_classes(row.entrant.badge),
                "team": row.entrant.team and row.entrant.team.name,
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
