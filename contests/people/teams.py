"""Who is in which of a night's teams. Call these inside `changing`."""

from collections import Counter
from collections.abc import Iterable, Mapping
from random import shuffle

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from contests.bounds import FEWEST_TEAMS, MOST_TEAMS
from contests.models import Club, Night, Person, Team
from contests.people import colours, roster
from contests.people.directory import MemberDirectory
from games import names


def get_or_create(night: Night, typed: str) -> Team:
    """The night's team with that name, which is created if it is new."""
    name, teams = names.clean_name(typed), list(night.teams.all())
    if known := next((team for team in teams if team.key == names.stored_key(name)), None):
        return known
    if len(teams) >= MOST_TEAMS:
        cause = _("A night has at most %(limit)d teams, so there is no room for “%(name)s”.")
        raise ValidationError(cause % {"limit": MOST_TEAMS, "name": name})
    free = [badge for badge in range(MOST_TEAMS) if all(team.badge != badge for team in teams)]
    # A team that is named after a colour gets that colour, if it is free.
    own = (badge for badge in free if names.key_of(str(colours.NAMES[badge])) == names.key_of(name))
    return night.teams.create(key=names.stored_key(name), name=name, badge=next(own, free[0]))


def put(person: Person, team: Team | None) -> None:
    person.team = team
    person.save(update_fields=["team"])


def rename(team: Team, typed: str) -> None:
    name = names.clean_name(typed)
    if team.night.teams.exclude(pk=team.pk).filter(key=names.stored_key(name)).exists():
        raise ValidationError(_("Another team is called %(name)s.") % {"name": name})
    team.name, team.key = name, names.stored_key(name)
    team.save()


def switch(night: Night, *, on: bool, listed: Mapping[str, str] | None = None) -> None:
    """Turns teams on or off. On gives everyone a team: the one `listed` for them, if any."""
    was_on, night.in_teams = night.in_teams, on
    if not on:
        night.people.update(team=None)
        night.teams.filter(entrants=None).delete()
        return
    people = {person.key: person for person in roster.lined_up(night)}
    chosen = {
        key: team for n, team in (listed or {}).items() if (key := names.stored_key(n)) in people
    }
    if chosen:
        # The list's teams take the place of any that it leaves empty.
        night.people.filter(key__in=chosen).update(team=None)
        night.teams.filter(entrants=None, people=None).delete()
    for key, name in chosen.items():
        put(people[key], get_or_create(night, name))
    if not (was_on or night.teams.exists()) and (earlier := last_night_in_teams(night)):
        for team in earlier.teams.exclude(people=None):
            night.teams.create(key=team.key, name=team.name, badge=team.badge)
    _have_at_least(night, FEWEST_TEAMS)
    welcome(night, night.people.filter(sits_out=False, team=None))


def deal(night: Night, count: int) -> None:
    """Deals everyone in the lobby into `count` teams, at random."""
    night.in_teams = True
    _have_at_least(night, count)
    teams, people = list(night.teams.all()[:count]), roster.lined_up(night)
    night.people.exclude(team__in=teams).update(team=None)
    night.teams.exclude(pk__in=[team.pk for team in teams]).filter(entrants=None).delete()
    shuffle(people)
    for place, person in enumerate(people):
        put(person, teams[place % count])


def welcome(night: Night, arrivals: Iterable[Person]) -> None:
    """Puts each arrival into the team that their club remembers for them, or the smallest."""
    teams = {team.key: team for team in night.teams.all()} if night.in_teams else {}
    if not teams:
        return
    remembered, unknown = _remembered(night), []
    for person in arrivals:
        if team := teams.get(remembered.get(person.member_id, "")):
            put(person, team)
        else:
            unknown.append(person)
    sizes = Counter(person.team for person in roster.lined_up(night))
    # One that a smaller deal has left empty stays only for the points that it has.
    left_over = set(night.teams.filter(people=None).exclude(entrants=None))
    in_use = [team for team in teams.values() if team not in left_over]
    for person in unknown:
        smallest = min(in_use if in_use[1:] else teams.values(), key=sizes.__getitem__)
        put(person, smallest)
        sizes[smallest] += 1


def last_night_in_teams(night: Night) -> Night | None:
    """The night before this one in its club, if that was played in teams."""
    club = Club.objects.of_night(night)
    earlier = Night.objects.with_contests().filter(
        in_club__club=club, created_at__lt=night.created_at
    )
    last = earlier.order_by("created_at").last() if club else None
    return last if last and last.in_teams else None


def _remembered(night: Night) -> dict[int | None, str]:
    """The key of the team that each member of its club was last in."""
    if not (club := Club.objects.of_night(night)):
        return {}
    directory = MemberDirectory(club)
    people = Person.objects.filter(member__club=club).exclude(team=None).exclude(night=night)
    rows = people.order_by("night__created_at").values_list("member", "team__key")
    return {pk: key for member, key in rows for pk in directory.ids_of(directory[member])}


def _have_at_least(night: Night, count: int) -> None:
    while len(teams := list(night.teams.all())) < count:
        badge = min(set(range(MOST_TEAMS)) - {team.badge for team in teams})
        get_or_create(
            night, names.free_name(str(colours.NAMES[badge]), {team.key for team in teams})
        )
