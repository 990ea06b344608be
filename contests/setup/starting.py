"""Starting a contest: a new one, a rematch, or the next of some heats."""

from dataclasses import replace

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from contests import access
from contests.bounds import FEWEST_PLAYERS, MOST_PLAYERS
from contests.clubs import managing
from contests.models import Club, Contest, HeatPlace, Night, Person
from contests.nights import entries, finals, lifetime
from contests.nights.changing import changing, lock_hosts
from contests.people import regulars, roster, teams
from contests.people.directory import MemberDirectory
from contests.results.allowed import why_not
from contests.results.night import NightResults
from contests.results.scoreboard import Scoreboard
from contests.rules.heats import split
from contests.setup.dealing import TOO_MANY_FOR_A_PARTY, party_fields
from contests.setup.plans import Plan
from games.models.rules import new_seed


def create_contest(host: str, plan: Plan, form_digest: str = "") -> Contest:
    """Creates a contest in the host's night, or the first heat if there are too many names.

    A form that is sent twice gets the contest that it made, if nothing has happened since.
    """
    with lifetime.changing_tonight(host, carrying_on=plan.carry_on) as night:
        latest = night.contests.order_by("created_at").last()
        if form_digest and latest and latest.form_digest == form_digest and _is_untouched(latest):
            return latest
        if not latest and Club.objects.of_night(night) not in {None, plan.club}:
            # Inviting phones gave it to a club, and the host has chosen otherwise since.
            managing.detach_night(night)
        if plan.club:
            managing.ensure_night(night, plan.club)
        regulars.remember(host, roster.get_or_create_people(night, plan.names))
        regulars.remember_set_up(host, plan.form_values)
        return _begin(night, plan, form_digest=form_digest)


@transaction.atomic
def rematch(contest: Contest, host: str, club: Club | None = None) -> Contest:
    """Starts a contest with the same settings, for whoever is here now.

    If that begins a new night, the night is added to `club`.
    """
    lock_hosts(host)
    with changing(contest.night_id) as night:
        access.require_host(night, host)
        last = Scoreboard.of(night.contests.get(pk=contest.pk))
        if cause := why_not(last, "rematch"):
            raise ValidationError(cause)
        # Asked for twice, or from the page of a contest whose rematch has been played since.
        has_one = night.contests.filter(rematch_of=contest).exists()
        others = NightResults.of(night).not_discarded if has_one else []
        rematches = {each.contest.rematch_of_id: each for each in others}
        while last.contest.pk in rematches:
            last = rematches[last.contest.pk]
            if not (last.finished or night.is_stale):
                return last.contest
        last.contest.host_actions.create(kind="rematch", sentence="Started a rematch.")
        typed = {entrant.name: entrant.head_start for entrant in last.entrants}
        names = [person.name for person in _playing_next(night, still_playing(last))]
        plan = replace(Plan.like(last.contest, names), head_starts=typed)
        if not night.is_stale:
            # A rematch that was discarded makes way.
            Contest.objects.filter(rematch_of=last.contest).update(rematch_of=None)
            return _begin(night, plan, rematch_of=last.contest)
    with lifetime.changing_tonight(host) as night:
        if club:
            managing.ensure_night(night, club)
        return _begin(night, plan)


def start_next_heat(contest: Contest, host: str) -> Contest:
    """Starts the next heat or the final, or returns the one that is under way.

    However late it is, it stays in the heats' night.
    """
    with changing(contest.night_id) as night:
        access.require_host(night, host)
        lifetime.require_open(night)
        if not contest.heats:
            raise ValidationError(_("This contest is not a heat."))
        if not (heats := NightResults.of(night).heats_of(contest)):
            raise ValidationError(_("This contest was discarded. Bring it back first."))
        if heats.under_way:
            night.focus = heats.under_way.contest
            night.touch()
            return night.focus
        if heats.final and heats.is_decided:
            return heats.final.contest
        if not (stage := heats.to_start) or len(stage.people) < FEWEST_PLAYERS:
            raise ValidationError(_("A final needs two players who have a score from the heats."))
        plan = Plan.like(contest, [person.name for person in stage.people])
        plan = replace(plan, head_starts=finals.typed_head_starts(heats))
        return _create(night, plan, heats=stage.heats, heat=stage.number)


def still_playing(scoreboard: Scoreboard) -> list[Person]:
    enough = len(scoreboard.active) >= FEWEST_PLAYERS
    again = scoreboard.active if enough else scoreboard.entrants[: scoreboard.contest.most_players]
    return [entrant.person for entrant in again]


def likely_next(contest: Contest) -> list[str]:
    """Who is likely to play next. After heats, that is all of them and not just the finalists."""
    night, results = contest.night, NightResults.of(contest.night)
    heats = results.heats_of(contest)
    people = heats.everyone if heats else still_playing(results.scoreboard_of(contest))
    # Their club may have renamed or merged them since the night ended.
    directory = MemberDirectory(Club.objects.of_night(night) if night.has_ended else None)
    names = ((directory.get(each.member_id) or each).name for each in _playing_next(night, people))
    return list(filter(None, dict.fromkeys(names)))


def _playing_next(night: Night, last: list[Person]) -> list[Person]:
    """The last contest's players and those seated since or, on phones, everyone in the lobby."""
    lined_up = [each for each in roster.lined_up(night) if each.seat or night.on_phones]
    staying = [each for each in last if each in lined_up or not night.on_phones]
    everyone = list(dict.fromkeys(staying + lined_up))
    return everyone if len(everyone) >= FEWEST_PLAYERS else last


def _begin(night: Night, plan: Plan, **fields: object) -> Contest:
    """Creates a contest, or the first of the heats for more people than one takes."""
    night.on_phones, people = plan.on_phones, roster.line_up_only(night, plan.names)
    if plan.in_teams is not None:
        teams.switch(night, on=plan.in_teams, listed=plan.teams)
    if not plan.needs_heats:
        return _create(night, plan, **fields)
    if plan.party:
        raise ValidationError(TOO_MANY_FOR_A_PARTY % {"most": MOST_PLAYERS})
    groups = split(people)
    heats = night.heats.create(count=len(groups))
    HeatPlace.objects.bulk_create(
        HeatPlace(heats=heats, heat=number, person=person)
        for number, group in enumerate(groups, start=1)
        for person in group
    )
    first = replace(plan, names=plan.names[: len(groups[0])])
    return _create(night, first, heats=heats, heat=1, **fields)


def _is_untouched(contest: Contest) -> bool:
    begun = any(turn.begun for turn in Scoreboard.of(contest).all_turns)
    return not (begun or contest.host_actions.exists())


def _create(night: Night, plan: Plan, **fields: object) -> Contest:
    settings = plan.settings | (party_fields(night, plan) if plan.party else {})
    contest = Contest.objects.create(
        night=night,
        round_seeds=[new_seed() for _round in range(settings["rounds"])],
        warm_up_seed=new_seed() if settings.get("warm_up") else "",
        **settings,
        **fields,
    )
    entries.enter_all(contest, roster.get_or_create_people(night, plan.names), plan.head_starts)
    roster.check_room(night)
    night.focus, night.in_lobby = contest, False
    night.touch()
    return contest
