"""A club's regulars and last contest, for set-up, and the night that its television shows."""

from datetime import timedelta

from django.db.models import Max
from django.utils import timezone

from contests.models import Club, Contest, Member, Night, Person
from contests.models.nights import NEW_NIGHT_AFTER
from contests.people.directory import MemberDirectory
from contests.people.regulars import MOST_REGULARS

# Counted from the club's last night, not today, or a club that meets yearly would have nobody.
AWAY_FOR = timedelta(days=90)


def regulars_of(club: Club) -> list[Member]:
    """The members who have played lately, sorted by name."""
    people = Person.objects.filter(member__club=club).order_by()
    rows = list(
        people.values_list("member").annotate(last=Max("night__created_at")).order_by("-last")
    )
    directory = MemberDirectory(club)
    recent = dict.fromkeys(directory.get(pk) for pk, last in rows if rows[0][1] - last < AWAY_FOR)
    wanted = set([member for member in recent if member and member.name][:MOST_REGULARS])
    return [member for member in directory.present if member in wanted]


def last_contest(club: Club) -> Contest | None:
    return (
        Contest.objects.not_discarded()
        .filter(night__in_club__club=club)
        .order_by("created_at")
        .last()
    )


def unended(club: Club) -> list[Night]:
    """The club's open nights, newest first, so that a television does not alternate."""
    return list(Night.objects.open().filter(in_club__club=club).order_by("-created_at"))


def under_way(club: Club) -> Night | None:
    return next((night for night in unended(club) if not night.is_stale), None)


def on_show(club: Club) -> Night | None:
    """The night for a television on the club's link. One that has ended stays for the evening."""
    lately = Night.objects.filter(in_club__club=club, ended_at__gt=timezone.now() - NEW_NIGHT_AFTER)
    return under_way(club) or lately.with_contests().order_by("ended_at").last()


def screen_version(night: Night | None) -> str:
    """The version that a club's television compares: the night's code, or else the hour.

    The hour makes it pick up changes to the season's table between nights.
    """
    return night.code if night else f"{timezone.now():%Y-%m-%d %H}"
