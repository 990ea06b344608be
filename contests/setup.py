"""Starting a contest."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256

from django.db import IntegrityError, transaction

from contests import codes
from contests.models import FEWEST_PLAYERS, MOST_PLAYERS, Contest, Entrant, HostAction, Turn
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
    form_token = form_token and sha256(f"{form_token} {plan!r}".encode()).hexdigest()
    try:
        return _create(host, plan, form_token)
    except IntegrityError:
        return Contest.objects.get(host=host, form_token=form_token)


def rematch(contest: Contest) -> Contest:
    scoreboard = Scoreboard(contest)
    again = (
        scoreboard.active
        if len(scoreboard.active) >= FEWEST_PLAYERS
        else scoreboard.entrants[:MOST_PLAYERS]
    )
    names = [entrant.name for entrant in again]
    plan = Plan(names, contest.rules, contest.rounds, contest.same_pieces, contest.turn_minutes)
    follow_up = create_contest(contest.host, plan, form_token=f"rematch of {contest.pk}")
    if Scoreboard(follow_up).finished:
        # Asked for from an earlier contest's page, whose own rematch has been played since.
        return rematch(follow_up)
    HostAction.objects.get_or_create(
        contest=contest, kind="rematch", description="Started a rematch"
    )
    return follow_up


@transaction.atomic
def _create(host: str, plan: Plan, form_token: str) -> Contest:
    contest = Contest.objects.create(
        host=host,
        code=_code_for(host),
        form_token=form_token,
        rounds=plan.rounds,
        same_pieces=plan.same_pieces,
        turn_minutes=plan.turn_minutes,
        round_seeds=[new_seed() for _ in range(plan.rounds)],
        **rule_fields(plan.rules),
    )
    entrants = [Entrant.objects.create(contest=contest, name=name) for name in plan.names]
    Turn.objects.bulk_create(
        Turn(contest=contest, entrant=entrant, round=number, position=position)
        for number in range(1, plan.rounds + 1)
        for position, entrant in enumerate(running_order(entrants, number))
    )
    return contest


def _code_for(host: str) -> str:
    """The code stays the same for a whole night, so that the television follows along."""
    if earlier := Contest.objects.open().filter(host=host).first():
        return earlier.code
    while Contest.objects.filter(code=(code := codes.new_code())).exists():
        pass
    return code
