"""What a club brings to its next night's set-up."""

from datetime import timedelta

from django.db.models import Max

from contests.models import Club, Contest, Member, Night, Person
from contests.people.regulars import MOST_REGULARS
from contests.people.roll import Roll

# Before the club's last night and not before today, or a club that meets yearly would have nobody.
AWAY_FOR = timedelta(days=90)


def regulars_of(club: Club) -> list[Member]:
    """By name."""
    people = Person.objects.filter(member__club=club).order_by()
    rows = list(
        people.values_list("member").annotate(last=Max("night__created_at")).order_by("-last")
    )
    roll = Roll(club)
    recent = dict.fromkeys(roll.get(pk) for pk, last in rows if rows[0][1] - last < AWAY_FOR)
    wanted = set([member for member in recent if member and member.name][:MOST_REGULARS])
    return [member for member in roll.present if member in wanted]


def last_contest(club: Club) -> Contest | None:
    return Contest.objects.kept().filter(night__kept__club=club).order_by("created_at").last()


def unended(club: Club) -> list[Night]:
    """The last to have begun is first. Two at once must not take turns on a television."""
    return list(Night.objects.open().filter(kept__club=club).order_by("-created_at"))


def under_way(club: Club) -> Night | None:
    return next((night for night in unended(club) if not night.is_stale), None)
