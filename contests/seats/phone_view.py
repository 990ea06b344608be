"""What a night means for one phone: its place, and when it is up."""

from dataclasses import dataclass, replace
from uuid import UUID

from contests.models import Person, Turn
from contests.nights.state import NightState
from contests.people import colours
from contests.results.scoreboard import Scoreboard
from contests.results.targets import to_beat


@dataclass(frozen=True)
class PhoneView:
    """Plain values, so that two can be compared to see whether a phone has any news."""

    name: str
    waiting: bool = False
    removed: bool = False
    badge: int = 0
    closed_colours: tuple[int, ...] = ()
    language: str = ""
    contest: UUID | None = None
    finished: bool = False
    warm_up: bool = False
    entered: bool = False
    withdrawn: bool = False
    heat_to_come: int | None = None
    heat_played: int | None = None
    """If it is another than the contest in focus. The rank and the score are then from there."""
    rank: int | None = None
    score: int | None = None
    night_rank: int | None = None
    turn: int | None = None
    """Theirs, if it is playable now."""
    terms: tuple[object, ...] = ()
    """What else that turn's page says."""
    on_hosts_device: bool = False
    turns_ahead: int | None = None
    """None if they have no turn to come. Those that are played at once count as one."""

    @property
    def is_seated(self) -> bool:
        return not (self.waiting or self.removed)


def phone_view(state: NightState, device: str) -> PhoneView | None:
    """None for a device that has no seat, and has not asked for one."""
    if not (person := state.seated.get(device)):
        if not (request := state.requests.get(device)):
            return None
        return PhoneView(request.name, not request.removed, request.removed)
    closed = colours.closed_to(person.badge, state.badges)
    view = PhoneView(
        person.name, badge=person.badge, closed_colours=closed, language=person.language
    )
    if not (scoreboard := state.scoreboard):
        return view
    finished = not scoreboard.schedule.on_show
    tonight = finished and state.results.table_so_far and state.results.row_of(person)
    view = replace(
        view,
        contest=scoreboard.contest.pk,
        finished=finished,
        warm_up=bool(scoreboard.due and scoreboard.due.warm_up),
        night_rank=tonight.rank if tonight else None,
    )
    if any(entrant.person == person for entrant in scoreboard.entrants):
        return _in_the_contest(view, scoreboard, person)
    return _in_another_heat(view, state, scoreboard, person)


def _in_the_contest(view: PhoneView, scoreboard: Scoreboard, person: Person) -> PhoneView:
    row = next(row for row in scoreboard.standings if row.entrant.person == person)
    schedule = scoreboard.schedule
    rank = None if schedule.is_in_mid_race else row.rank
    view = replace(view, entered=True, withdrawn=row.entrant.withdrawn, score=row.score, rank=rank)
    for ahead, group in enumerate(schedule.groups):
        for turn in (each for each in group if each.entrant == row.entrant):
            if ahead:
                return replace(view, turns_ahead=ahead)
            terms, on_hosts_device = _terms(scoreboard, turn), turn.is_on_hosts_device
            return replace(view, turn=turn.pk, terms=terms, on_hosts_device=on_hosts_device)
    return view


def _in_another_heat(
    view: PhoneView, state: NightState, scoreboard: Scoreboard, person: Person
) -> PhoneView:
    if not (heats := scoreboard.contest.heats and state.results.heats_of(scoreboard.contest)):
        return view
    for stage in heats.not_started:
        if person in stage.people and not stage.is_final:
            return replace(view, heat_to_come=stage.number)
    for heat in filter(None, (each.result for each in heats.started if each != heats.final)):
        for row in (row for row in heat.standings if row.entrant.person == person):
            return replace(view, heat_played=heat.contest.heat, rank=row.rank, score=row.score)
    return view


def _terms(scoreboard: Scoreboard, turn: Turn) -> tuple[object, ...]:
    schedule = scoreboard.schedule
    if len(schedule.on_show) > 1:
        return turn.head_start, turn in schedule.gathering
    is_last = len(schedule.groups) == 1
    return turn.head_start, to_beat(scoreboard, turn), str(schedule.next_alone), is_last
