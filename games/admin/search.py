"""Turns an admin search term into a filter by session id, by day or by player."""

import re
from contextlib import suppress
from datetime import date, datetime, time
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.dateparse import parse_date

from games.models import Player
from games.models.users import name_key

# Shorter runs of these letters are names, such as Ed and Abe.
_ID = re.compile(r"(?<![0-9a-z])[0-9a-f]{8}(?:-?[0-9a-f]{1,4})*(?![0-9a-z])")
_GUEST = re.compile(r"guests?(?:\s*([0-9]{1,15}))?")


def by_id(term: str) -> Q:
    """Matches a session id, or its first eight digits or more, alone or in a pasted address."""
    found = _ID.search(term.lower())
    digits = found[0].replace("-", "")[:32] if found else ""
    return Q(pk__range=[UUID(digits.ljust(32, fill)) for fill in "0f"]) if digits else Q(pk__in=[])


def by_day(term: str) -> Q:
    """Matches the sessions started on a day. It uses a range, as `__date` cannot use the index."""
    with suppress(ValueError):
        if (day := parse_date(name_key(term))) and date.min < day < date.max:
            ends = (datetime.combine(day, each) for each in [time.min, time.max])
            return Q(started_at__range=[timezone.make_aware(each) for each in ends])
    return Q(pk__in=[])


def players_called(term: str, *, exactly: bool) -> QuerySet[Player]:
    key = name_key(term)
    called = Q(user__username_key=key) if exactly else Q(user__username_key__contains=key)
    if guest := _GUEST.fullmatch(key):
        called |= Q(user=None, pk=guest[1]) if guest[1] else Q(user=None)
    return Player.objects.filter(called)
