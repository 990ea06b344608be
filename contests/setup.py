"""Starting a contest: a new one, a rematch, or the next of some heats."""

from dataclasses import replace
from hashlib import sha256
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from contests import nights, regulars, standings
from contests.bounds import FEWEST_PLAYERS, MOST_PLAYERS
from contests.models import Contest, Entrant, Heats, Night, Turn
from contests.names import key_of
from contests.plans import Plan
from contests.scoreboard import Scoreboard
from games.models.sessions import new_seed


class NextHeat(NamedTuple):
    heats: Heats
    number: int
    names: list[str]

    @property
    def is_final(self) -> bool:
        return self.number > len(self.heats.groups)


def create_contest(host: str, plan: Plan, form_token: str = "") -> Contest:
    """With more names than one contest takes, this is the first of their heats.

    A form that is sent twice has one token, and gets the contest that it made the first time.
    """
    # With the plan mixed in, going back and changing the form makes a different contest.
    form_token = form_token and sha256(f"{host} {form_token} {plan!r}".encode()).hexdigest()
    try:
        with transaction.atomic():
            tonight = Night.objects.open().select_for_update().filter(host=host).first()
            night = tonight or nights.begin(host)
            regulars.remember(host, plan.names)
            regulars.remember_set_up(host, plan)
            if len(plan.names) <= MOST_PLAYERS:
                return _create(night, plan, form_token=form_token)
            heats = night.heats.create(groups=standings.heats(plan.names))
            first = replace(plan, names=heats.groups[0])
            return _create(night, first, form_token=form_token, heats=heats, heat=1)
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
    contest.host_actions.create(kind="rematch", description="Started a rematch.")
    return _create(contest.night, Plan.like(contest, still_playing(contest)), follows=contest)


def still_playing(contest: Contest) -> list[str]:
    entrants = list(contest.entrants.all())
    active = [entrant for entrant in entrants if not entrant.withdrawn]
    again = active if len(active) >= FEWEST_PLAYERS else entrants[:MOST_PLAYERS]
    return [entrant.name for entrant in again]


def everyone_from(contest: Contest) -> list[str]:
    """Who is likely to play next. After heats, that is all of them and not just the finalists."""
    if not contest.heats:
        return still_playing(contest)
    begun = contest.heats.contests.all()
    entrants = Entrant.objects.filter(contest__in=begun, withdrawn=False)
    waiting = [name for group in contest.heats.groups[len(begun) :] for name in group]
    return _each_once([*entrants.values_list("name", flat=True), *waiting])


def _each_once(names: list[str]) -> list[str]:
    return list({key_of(name): name for name in names}.values())


def next_heat(contest: Contest) -> NextHeat | None:
    """What is left to start of this contest's heats, once those so far are finished."""
    if not (heats := contest.heats):
        return None
    so_far = [*map(Scoreboard, heats.contests.order_by("heat"))]
    if len(so_far) > len(heats.groups) or not all(each.finished for each in so_far):
        return None
    if len(so_far) < len(heats.groups):
        return NextHeat(heats, len(so_far) + 1, heats.groups[len(so_far)])
    leaders = standings.finalists(
        [
            (row.rank, row.score or 0, row.entrant.name)
            for row in scoreboard.standings
            if row.rank and not row.entrant.withdrawn
        ]
        for scoreboard in so_far
    )
    # The host may have added someone to a second heat.
    return NextHeat(heats, len(so_far) + 1, _each_once(leaders))


@transaction.atomic
def start_next_heat(contest: Contest) -> Contest:
    """If a heat is still under way, that is the next one."""
    contest = Contest.objects.locked(contest.pk) or contest
    if not contest.heats:
        raise ValidationError(_("This contest is not a heat."))
    if not (coming := next_heat(contest)):
        so_far = list(contest.heats.contests.order_by("heat"))
        return next((each for each in so_far if not Scoreboard(each).finished), so_far[-1])
    if len(coming.names) < FEWEST_PLAYERS:
        raise ValidationError(_("A final needs two players who have a score from the heats."))
    plan = Plan.like(contest, coming.names)
    return _create(contest.night, plan, heats=coming.heats, heat=coming.number)


def _create(night: Night, plan: Plan, **fields: object) -> Contest:
    head_starts = nights.evened_out(nights.comparable_turns(night, plan)) if plan.even_out else {}
    contest = Contest.objects.create(
        night=night,
        round_seeds=[new_seed() for _round in range(plan.rounds)],
        **plan.settings,
        **fields,
    )
    entrants = [
        Entrant.objects.create(
            contest=contest,
            name=name,
            badge=nights.badge_for(night, name),
            head_start=head_starts.get(name, 0),
        )
        for name in plan.names
    ]
    nights.check_room(night)
    Turn.objects.bulk_create(
        Turn(contest=contest, entrant=entrant, round=number, position=position)
        for number in range(1, plan.rounds + 1)
        for position, entrant in enumerate(standings.running_order(entrants, number))
    )
    contest.touch()
    return contest
