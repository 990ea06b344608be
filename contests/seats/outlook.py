"""What a night means for one phone: its place, and when it is up."""

from dataclasses import dataclass, replace
from functools import cached_property
from uuid import UUID

from contests import access
from contests.models import Contest, HeatPlace, Night, Person, SeatRequest, Turn
from contests.nights.focus import in_focus
from contests.results.night import NightResults
from contests.results.scoreboard import Scoreboard
from games.sockets.protocol import Close, RefusedError


@dataclass(frozen=True)
class Outlook:
    """Plain values, so that two can be compared to see whether a phone has any news."""

    name: str
    night_is_over: bool
    waiting: bool = False
    removed: bool = False
    badge: int = 0
    language: str = ""
    contest: UUID | None = None
    finished: bool = False
    entered: bool = False
    withdrawn: bool = False
    heat_to_come: int | None = None
    rank: int | None = None
    score: int | None = None
    night_rank: int | None = None
    turn: int | None = None
    """Theirs, if it is playable now."""
    head_start: int = 0
    gathering: bool = False
    on_hosts_device: bool = False
    turns_ahead: int | None = None
    """None if they have no turn to come. Those that are played at once count as one."""

    @property
    def is_seated(self) -> bool:
        return not (self.waiting or self.removed)


class Outlooks:
    """Reads the night once, however many phones ask."""

    def __init__(self, night: Night) -> None:
        self.night = night
        self.seated = {person.seat: person for person in night.people.exclude(seat="")}
        self.requests = {request.device: request for request in night.seat_requests.all()}

    @cached_property
    def scoreboard(self) -> Scoreboard | None:
        return in_focus(self.night)

    def of(self, device: str) -> Outlook | None:
        if person := self.seated.get(device):
            return self._of_person(person)
        request = self.requests.get(device)
        return self._of_request(request) if request else None

    def _of_request(self, request: SeatRequest) -> Outlook:
        return Outlook(request.name, self.night.has_ended, not request.removed, request.removed)

    def _of_person(self, person: Person) -> Outlook:
        outlook = Outlook(
            person.name, self.night.has_ended, badge=person.badge, language=person.language
        )
        if not (scoreboard := self.scoreboard):
            return outlook
        outlook = replace(
            outlook,
            contest=scoreboard.contest.pk,
            finished=scoreboard.finished,
            heat_to_come=self._heats_to_come.get(person.pk),
        )
        if scoreboard.finished:
            outlook = replace(outlook, night_rank=self._places_tonight.get(person.pk))
        row = next((row for row in scoreboard.standings if row.entrant.person == person), None)
        if row is None:
            return outlook
        queue = scoreboard.queue
        outlook = replace(outlook, entered=True, withdrawn=row.entrant.withdrawn, score=row.score)
        if not queue.is_in_mid_race:
            outlook = replace(outlook, rank=row.rank)
        if turn := next((t for t in queue.playable if t.entrant == row.entrant), None):
            return replace(
                outlook,
                turn=turn.pk,
                head_start=turn.head_start,
                gathering=turn in queue.gathering,
                on_hosts_device=turn.is_on_hosts_device,
            )
        turn = next((t for t in queue.later if t.entrant == row.entrant), None)
        return replace(outlook, turns_ahead=_turns_ahead(scoreboard, turn) if turn else None)

    @cached_property
    def _heats_to_come(self) -> dict[int, int]:
        if not (self.scoreboard and (heats := self.scoreboard.contest.heats)):
            return {}
        started = heats.contests.kept().values("heat")
        places = HeatPlace.objects.filter(heats=heats).exclude(heat__in=started)
        return dict(places.values_list("person", "heat"))

    @cached_property
    def _places_tonight(self) -> dict[int, int]:
        """This reads the whole night, so it is not asked for during play."""
        table = NightResults.of(self.night).table_so_far
        return {row.person.pk: row.rank for row in table}


def _turns_ahead(scoreboard: Scoreboard, turn: Turn) -> int:
    def slot(each: Turn) -> tuple[int, bool, int]:
        alone = not scoreboard.queue.starts_with_others(each)
        return each.round, alone, scoreboard.queue.later.index(each) if alone else 0

    return 1 + sum(other < slot(turn) for other in set(map(slot, scoreboard.queue.later)))


def contest_to_play(code: str, device: str, lease: str | None) -> UUID:
    """The contest in which a seat's socket looks for its turn."""
    night = access.night_with_code(code)
    if not (night and access.seated_at(night, device)):
        raise RefusedError(Close.NOT_YOURS)
    if night.has_ended:
        raise RefusedError(Close.CONTEST_OVER)
    contest: Contest | None = None
    if lease and lease.isalnum():
        contest = night.contests.filter(turns__session__lease=lease).first()
    if contest is None and (scoreboard := in_focus(night)):
        contest = scoreboard.contest
    if contest is None:
        raise RefusedError(Close.TURN_CHANGED)
    return contest.pk
