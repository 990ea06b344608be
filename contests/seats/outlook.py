"""What a night means for one phone: its place, and when it is up."""

from dataclasses import dataclass, replace
from functools import cached_property
from uuid import UUID

from contests import access
from contests.live.focus import in_focus
from contests.models import HeatPlace, Night, Person, SeatRequest, Turn
from contests.people import colours, roster
from contests.results.night import NightResults
from contests.results.scoreboard import Scoreboard, Standing
from contests.results.targets import to_beat
from games.sockets.protocol import Close, RefusedError


@dataclass(frozen=True)
class Outlook:
    """Plain values, so that two can be compared to see whether a phone has any news."""

    name: str
    night_is_over: bool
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
            person.name,
            self.night.has_ended,
            badge=person.badge,
            closed_colours=colours.closed_to(person.badge, self._badges),
            language=person.language,
        )
        if not (scoreboard := self.scoreboard):
            return outlook
        outlook = replace(
            outlook,
            contest=scoreboard.contest.pk,
            finished=scoreboard.finished,
            warm_up=bool(scoreboard.due and scoreboard.due.warm_up),
            heat_to_come=self._heats_to_come.get(person.pk),
        )
        if scoreboard.finished:
            outlook = replace(outlook, night_rank=self._places_tonight.get(person.pk))
        row = next((row for row in scoreboard.standings if row.entrant.person == person), None)
        if row is None and (played := self._heats_played.get(person.pk)):
            return replace(
                outlook,
                heat_played=played.entrant.contest.heat,
                rank=played.rank,
                score=played.score,
            )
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
                terms=_terms(scoreboard, turn),
                gathering=turn in queue.gathering,
                on_hosts_device=turn.is_on_hosts_device,
            )
        turn = next((t for t in queue.later if t.entrant == row.entrant), None)
        return replace(outlook, turns_ahead=_turns_ahead(scoreboard, turn) if turn else None)

    @cached_property
    def _badges(self) -> list[int]:
        return roster.badges_in_use(self.night)

    @cached_property
    def _heats_to_come(self) -> dict[int, int]:
        if not (self.scoreboard and (heats := self.scoreboard.contest.heats)):
            return {}
        started = heats.contests.kept().values("heat")
        places = HeatPlace.objects.filter(heats=heats).exclude(heat__in=started)
        return dict(places.values_list("person", "heat"))

    @cached_property
    def _heats_played(self) -> dict[int, Standing]:
        if not (self.scoreboard and (heats := self.scoreboard.contest.heats)):
            return {}
        others = self.night.contests.kept().filter(heats=heats, heat__lte=heats.count)
        complete = [each for each in Scoreboard.of_all(list(others)) if each.completed]
        return {row.entrant.person_id: row for each in complete for row in each.standings}

    @cached_property
    def _places_tonight(self) -> dict[int, int]:
        """This reads the whole night, so it is not asked for during play."""
        table = NightResults.of(self.night).table_so_far
        return {row.person.pk: row.rank for row in table}


def _terms(scoreboard: Scoreboard, turn: Turn) -> tuple[object, ...]:
    queue = scoreboard.queue
    if len(queue.on_show) > 1:
        return (turn.head_start,)
    return turn.head_start, to_beat(scoreboard, turn), str(queue.next_alone), bool(queue.later)


def _turns_ahead(scoreboard: Scoreboard, turn: Turn) -> int:
    def slot(each: Turn) -> tuple[int, bool, int]:
        alone = not scoreboard.queue.starts_with_others(each)
        return each.round, alone, scoreboard.queue.later.index(each) if alone else 0

    return 1 + sum(other < slot(turn) for other in set(map(slot, scoreboard.queue.later)))


def contest_to_play(code: str, device: str) -> UUID:
    """The contest in which a seat's socket looks for its turn."""
    night = access.night_with_code(code)
    if not (night and access.seated_at(night, device)):
        raise RefusedError(Close.NOT_YOURS)
    if night.has_ended:
        raise RefusedError(Close.CONTEST_OVER)
    if not (scoreboard := in_focus(night)):
        raise RefusedError(Close.TURN_CHANGED)
    return scoreboard.contest.pk
