"""Puts people into a contest, each with their head start and their turns."""

from collections.abc import Iterable, Mapping, Sequence

from contests.models import Contest, Entrant, Person, Turn
from contests.results.night import NightResults
from contests.results.scoreboard import Scoreboard
from contests.rules.ranking import running_order
from contests.setup.head_starts import earlier_turns, evened_out


def enter_all(contest: Contest, people: Sequence[Person], typed: Mapping[str, int]) -> None:
    """`typed` holds the head starts that the host gave in the contest before, by name."""
    names = [person.name for person in people]
    head_starts = _even_head_starts(contest, names) if contest.even_out else typed
    entrants = Entrant.objects.bulk_create(
        Entrant(
            contest=contest,
            person=person,
            qualified=contest.is_final,
            head_start=head_starts.get(person.name, 0),
        )
        for person in people
    )
    Turn.objects.bulk_create(
        Turn(contest=contest, entrant=entrant, round=number, position=position)
        for number in range(1, contest.rounds + 1)
        for position, entrant in enumerate(running_order(entrants, number))
    )


def enter_late(
    scoreboard: Scoreboard, person: Person, rounds: Iterable[int], typed: int = 0
) -> Entrant:
    """They go last in each of those rounds. Nobody else's head start changes."""
    contest, head_start = scoreboard.contest, typed
    if contest.even_out:
        given = {entrant.name: entrant.head_start for entrant in scoreboard.entrants}
        head_start = _even_head_starts(contest, [*given, person.name], given)[person.name]
    entrant = contest.entrants.create(person=person, head_start=head_start)
    for number in rounds:
        contest.turns.create(entrant=entrant, round=number, position=last_place(scoreboard, number))
    return entrant


def last_place(scoreboard: Scoreboard, round_number: int) -> int:
    taken = (turn.position for turn in scoreboard.all_turns if turn.round == round_number)
    return max(taken, default=0) + 1


def _even_head_starts(
    contest: Contest, names: Sequence[str], given: Mapping[str, int] | None = None
) -> dict[str, int]:
    return evened_out(earlier_turns(NightResults.of(contest.night), contest, names), given)
