"""What one phone shows of a night: when its turn is, its place, and who has won."""

from dataclasses import dataclass, replace
from datetime import datetime
from uuid import UUID

from contests.models import Person, Team, Turn
from contests.nights import entrant_teams
from contests.nights.state import NightState
from contests.people import colours
from contests.results.heats import HeatResults
from contests.results.scoreboard import Scoreboard
from contests.results.targets import to_beat
from contests.rules.table import TeamRow
from contests.seats import lending
from contests.wording import MOST_NAMED


@dataclass(frozen=True)
class Result:
    """The result of a contest or a night. `rank` and `figure` are the phone's own, if any."""

    winners: tuple[str, ...]
    rank: int | None
    figure: int | None
    out_of: int


@dataclass(frozen=True)
class PhoneView:
    """What one phone's page shows, as plain values that can be compared to detect a change."""

    name: str
    waiting: bool = False
    removed: bool = False
    had_seat: bool = False
    badge: int = 0
    team: str = ""
    teams: tuple[tuple[int, str, int], ...] = ()
    """The id, name and badge of each team that they could pick now."""
    team_result: Result | None = None
    is_in_a_crowd: bool = False
    """Whether the contest is too large for a phone to show the race, which grows with it."""
    closed_colours: tuple[int, ...] = ()
    language: str = ""
    sits_out: bool = False
    contest: UUID | None = None
    under_way: bool = False
    warm_up: bool = False
    entered: bool = False
    withdrawn: bool = False
    has_played: bool = False
    heat_to_come: int | None = None
    is_through: bool | None = None
    """Whether they are through to the final. None before their heat, and after the final."""
    result: Result | None = None
    """The contest's result. It has no winners until it is finished, and none in a heat."""
    tonight: Result | None = None
    turn: int | None = None
    """The id of the turn that this phone can play now: its owner's, or one it is lent for."""
    terms: tuple[object, ...] = ()
    """The other values that the turn's page shows, such as its head start."""
    on_hosts_device: bool = False
    turns_ahead: int | None = None
    """How many turns come before theirs, if they are waiting. Simultaneous ones count as one."""
    missed_start: bool = False
    lent_to: str = ""
    borrowers: tuple[tuple[int, str, int], ...] = ()
    """The turn id, name and badge of each player to whom the phone could be lent."""
    count: tuple[datetime, tuple[object, ...]] | None = None
    """When the countdown ends, and for whom it is waiting."""

    @property
    def is_seated(self) -> bool:
        return not (self.waiting or self.removed)


def phone_view(state: NightState, device: str) -> PhoneView | None:
    """What the device's page shows. None if it has no seat and has not asked for one."""
    scoreboard = state.scoreboard
    under_way = bool(scoreboard and scoreboard.schedule.on_show)
    if not (person := state.seated.get(device)):
        if not (asked := state.requests.get(device)):
            return None
        refusal = asked.removed, asked.had_seat
        view = PhoneView(asked.name, not asked.removed, *refusal, under_way=under_way)
        return replace(view, is_in_a_crowd=bool(scoreboard and scoreboard.is_a_crowd))
    view = PhoneView(
        person.name,
        badge=person.worn_badge,
        team=str(person.team or ""),
        teams=_teams_on_offer(state, person),
        closed_colours=colours.closed_to(person.badge, state.badges),
        language=person.language,
        sits_out=person.sits_out,
    )
    if state.night.has_ended:
        teams = _team_result(state.results.teams, state.results.played_for.get(person, person.team))
        return replace(view, tonight=_tonight(state, person), team_result=teams)
    if not scoreboard:
        return view
    ends_at = scoreboard.count_ends_at
    has_a_table = not (under_way or scoreboard.contest.is_heat) and state.results.table_so_far
    loan = lending.loan_of(scoreboard, person)
    offers = lending.offers(scoreboard, person)
    team_table = scoreboard.team_table if scoreboard.finished else []
    view = replace(
        view,
        contest=scoreboard.contest.pk,
        under_way=under_way,
        warm_up=bool(scoreboard.due and scoreboard.due.warm_up),
        result=_result(scoreboard, person),
        tonight=_tonight(state, person) if has_a_table else None,
        team_result=_team_result(team_table, scoreboard.teams.get(person, person.team)),
        is_in_a_crowd=scoreboard.is_a_crowd,
        lent_to=loan.entrant.name if loan else "",
        borrowers=tuple((turn.pk, turn.entrant.name, turn.entrant.badge) for turn in offers),
        count=(ends_at, _waiting_for(scoreboard, device)) if ends_at else None,
    )
    if entrant := next((each for each in scoreboard.entrants if each.person == person), None):
        has_played = any(turn.ended for turn in scoreboard.turns if turn.entrant == entrant)
        view = replace(view, entered=True, withdrawn=entrant.withdrawn, has_played=has_played)
    if scoreboard.contest.heats and not (entrant and under_way):
        view = _in_heats(view, state.heats, person)
    return _with_next_turn(view, scoreboard, device)


def _waiting_for(scoreboard: Scoreboard, device: str) -> tuple[object, ...]:
    """Whether this phone's player is missing, and the missing names if they are few.

    It holds only what a phone shows, so that in a crowd not every Ready refreshes every phone.
    """
    missing = scoreboard.missing
    is_missed = any(turn.entrant in missing for turn in scoreboard.playable if turn.phone == device)
    return is_missed, tuple(map(str, missing)) if len(missing) <= MOST_NAMED else "several"


def _teams_on_offer(state: NightState, person: Person) -> tuple[tuple[int, str, int], ...]:
    scoreboard = state.scoreboard
    own = (who for who in scoreboard.active if who.person == person) if scoreboard else ()
    if not state.teams or (
        scoreboard and any(entrant_teams.is_playing_for_one(scoreboard, who) for who in own)
    ):
        return ()
    return tuple((team.pk, team.name, team.badge) for team in state.teams)


def _team_result(table: list[TeamRow[Team]], team: Team | None) -> Result | None:
    own = next((row.rank for row in table if row.team == team), None)
    winners = tuple(row.team.name for row in table if row.rank == 1 and row.points)
    return Result(winners, own, None, len(table)) if winners else None


def _result(scoreboard: Scoreboard, person: Person) -> Result | None:
    if scoreboard.schedule.is_in_mid_race:
        return None
    ranked = [row for row in scoreboard.standings if row.rank]
    own = next((row for row in ranked if row.entrant.person == person), None)
    winners = scoreboard.leaders if scoreboard.finished and not scoreboard.contest.is_heat else []
    rank, score = (own.rank, own.score) if own else (None, None)
    return Result(tuple(map(str, winners)), rank, score, len(ranked) * scoreboard.finished)


def _tonight(state: NightState, person: Person) -> Result:
    results = state.results
    own, winners = results.row_of(person), tuple(map(str, results.winners))
    return Result(winners, own and own.rank, own and own.points, len(results.table))


def _with_next_turn(view: PhoneView, scoreboard: Scoreboard, device: str) -> PhoneView:
    for ahead, group in enumerate(scoreboard.schedule.groups):
        for turn in (each for each in group if each.phone == device):
            if ahead:
                missed = turn.terms.together and turn.put_off and not turn.begun
                return replace(view, turns_ahead=ahead, missed_start=missed)
            terms, on_hosts_device = _terms(scoreboard, turn), turn.is_on_hosts_device
            return replace(view, turn=turn.pk, terms=terms, on_hosts_device=on_hosts_device)
    return view


def _in_heats(view: PhoneView, heats: HeatResults | None, person: Person) -> PhoneView:
    if not heats or heats.is_decided or person not in heats.everyone:
        return view
    for stage in heats.not_started:
        if person in stage.people and not stage.is_final:
            return replace(view, heat_to_come=stage.number)
    return replace(view, is_through=person in heats.through)


def _terms(scoreboard: Scoreboard, turn: Turn) -> tuple[object, ...]:
    schedule = scoreboard.schedule
    own = (
        turn.head_start,
        turn.boost,
        turn.entrant.badge,
        turn.entrant.name,
        turn.entrant.person.language,
    )
    if len(schedule.on_show) > 1:
        return *own, turn in schedule.gathering
    return *own, to_beat(scoreboard, turn), str(schedule.next_alone), len(schedule.groups) == 1
