"""Starting a contest."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256

from django.db import IntegrityError, transaction

from contests import nights
from contests.models import FEWEST_PLAYERS, MOST_PLAYERS, Contest, Entrant, Night, Turn
from contests.scoreboard import Scoreboard
from contests.standings import running_order
from engine import Rules
from games.models.rules import rule_fields
from games.models.sessions import new_seed


@dataclass(frozen=True)
class Plan:
    names: Sequence[str]
    rules: Rules
    rounds: int = 1
    same_pieces: bool = True
    turn_minutes: int | None = None


def create_contest(host: str, plan: Plan, form_token: str = "") -> Contest:
    """A form that is sent twice has one token, and gets the contest it made the first time."""
    # With the plan mixed in, going back and changing the form makes a different contest.
    form_token = form_token and sha256(f"{host} {form_token} {plan!r}".encode()).hexdigest()
    try:
        with transaction.atomic():
            return _create(nights.tonight(host) or nights.begin(host), plan, form_token=form_token)
    except IntegrityError:
        return Contest.objects.get(form_token=form_token)


@transaction.atomic
def rematch(contest: Contest) -> Contest:
    contest = Contest.objects.locked(contest.pk) or contest
    # Asked for twice, or from the page of a contest whose rematch has been played since.
    while sequel := Contest.objects.filter(follows=contest).first():
        if not Scoreboard(sequel).finished:
            return sequel
        contest = sequel
    scoreboard = Scoreboard(contest)
    enough = len(scoreboard.active) >= FEWEST_PLAYERS
    again = scoreboard.active if enough else scoreboard.entrants[:MOST_PLAYERS]
    names = [entrant.name for entrant in again]
    plan = Plan(names, contest.rules, contest.rounds, contest.same_pieces, contest.turn_minutes)
    contest.host_actions.create(kind="rematch", description="Started a rematch.")
    return _create(contest.night, plan, follows=contest)


def _create(night: Night, plan: Plan, **fields: object) -> Contest:
    contest = Contest.objects.create(
        night=night,
        rounds=plan.rounds,
        same_pieces=plan.same_pieces,
        turn_minutes=plan.turn_minutes,
        round_seeds=[new_seed() for _ in range(plan.rounds)],
        **rule_fields(plan.rules),
        **fields,
    )
    contest.touch()
    entrants = [Entrant.objects.create(contest=contest, name=name) for name in plan.names]
    Turn.objects.bulk_create(
        Turn(contest=contest, entrant=entrant, round=number, position=position)
        for number in range(1, plan.rounds + 1)
        for position, entrant in enumerate(running_order(entrants, number))
    )
    return contest
