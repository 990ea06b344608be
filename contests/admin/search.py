from django.db.models import Q, QuerySet

from contests import codes
from contests.models import Entrant, Person
from contests.people.names import key_of


def entrants_called(term: str, *, exactly: bool) -> QuerySet[Entrant]:
    """Those with this name, or who played in the night with this screen code."""
    if not (key := key_of(term)):
        return Entrant.objects.none()
    # Compared here, because SQLite folds the case of ASCII letters only.
    names = Person.objects.order_by().values_list("name", flat=True).distinct()
    matching = [name for name in names if (key == key_of(name) if exactly else key in key_of(name))]
    by_code = Q(contest__night__code=codes.normalise(term))
    return Entrant.objects.filter(Q(person__name__in=matching) | by_code)
