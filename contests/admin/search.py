"""Finds entrants by name or screen code, for the admin's search boxes."""

from django.db.models import Q, QuerySet

from contests import codes
from contests.models import Entrant, Member, Person
from games.names import key_of


def entrants_called(term: str, *, exactly: bool) -> QuerySet[Entrant]:
    """The entrants with this name, or in the night with this screen code."""
    if not (key := key_of(term)):
        return Entrant.objects.none()
    by_code = Q(contest__night__code=codes.normalise(term))
    as_played = Q(person__name__in=_matching(Person.objects.all(), key, exactly=exactly))
    # A club may have renamed them since, or merged them into someone else.
    members = _matching(Member.objects.all(), key, exactly=exactly)
    as_known = Q(person__member__name__in=members) | Q(
        person__member__merged_into__name__in=members
    )
    return Entrant.objects.filter(as_played | as_known | by_code)


def _matching(rows: QuerySet[Person] | QuerySet[Member], key: str, *, exactly: bool) -> list[str]:
    """The names that match the key. Compared in Python, as SQLite folds only ASCII case."""
    names = rows.order_by().values_list("name", flat=True).distinct()
    return [name for name in names if (key == key_of(name) if exactly else key in key_of(name))]
