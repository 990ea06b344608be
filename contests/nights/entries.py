"""Puts people into a contest, each with their head start and their turns."""

from collections.abc import Iterable, Mapping, Sequence

from contests.models import WARM_UP_ROUND, Contest, Entrant, Night, Person, Turn
from contests.results.night import NightResults
from contests.results.pars import Pars
from contests.results.scoreboard import Scoreboard
from contests.rules.ranking import running_order


def enter_all(contest: Contest, people: Sequence[Person], typed: Mapping[str, int]) -> None:
    """Creates a new contest's entrants and turns.

    `typed` has the host's head starts by name. Even out replaces them with its own.
    """
    entrants = Entrant.objects.bulk_create(
        Entrant(
            contest=contest,
            person=person,
            team_id=person.team_id,
            qualified=contest.is_final,
            head_start=typed.get(person.name, 0),
        )
        for person in people
    )
    rounds = {n: running_order(entrants, n) for n in range(1, contest.rounds + 1)}
    if contest.warm_up:
        pars = Pars.of(NightResults.of(contest.night), contest, [each.name for each in people])
        rounds[WARM_UP_ROUND] = [entrant for entrant in entrants if entrant.name not in pars]
    Turn.objects.bulk_create(
        Turn(contest=contest, entrant=entrant, round=number, position=position)
        for number, order in sorted(rounds.items())
        for position, entrant in enumerate(order)
    )


def enter_late(
    scoreboard: Scoreboard, person: Person, rounds: Iterable[int], typed: int = 0
) -> Entrant:
    """Adds a late player, last in each of those rounds, with a warm-up if there is still time."""
    contest, name = scoreboard.contest, person.name
    given = {entrant.name: entrant.head_start for entrant in scoreboard.entrants}
    pars = Pars.of(NightResults.of(contest.night), contest, [*given, name])
    head_start = pars.head_starts([*given, name], given)[name] if contest.even_out else typed
    entrant = contest.entrants.create(person=person, team_id=person.team_id, head_start=head_start)
    warms_up = contest.warm_up and name not in pars and scoreboard.schedule.is_before_first_round
    for number in [WARM_UP_ROUND] * warms_up + [n for n in rounds if n != WARM_UP_ROUND]:
        contest.turns.create(entrant=entrant, round=number, position=last_place(scoreboard, number))
    return entrant


def enter_if_in_time(night: Night, person: Person) -> None:
    """Adds a newcomer to the current contest, if it is on phones and has yet to begin."""
    if not (night.on_phones and night.focus_id):
        return
    scoreboard = Scoreboard.of(night.contests.get(pk=night.focus_id))
    is_new = all(entrant.person != person for entrant in scoreboard.entrants)
    has_room = scoreboard.may["add"] and not scoreboard.contest.heats_id
    if is_new and has_room and scoreboard.schedule.is_before_first_round:
        enter_late(scoreboard, person, scoreboard.round_numbers)


def last_place(scoreboard: Scoreboard, round_number: int) -> int:
    taken = (turn.position for turn in scoreboard.all_turns if turn.round == round_number)
    return max(taken, default=0) + 1
