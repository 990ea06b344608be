"""Apart from its neighbours, since PostgreSQL cannot alter a table whose rows have just changed."""

import unicodedata
from hashlib import sha256
from itertools import count
from typing import Any

import regex
from django.db import migrations
from django.db.models import F, Max, Q

_UNSEEN = regex.compile(r"\s|(?![\U000e0020-\U000e007f])\p{Default_Ignorable_Code_Point}")


def _key(name: str) -> str:
    return sha256(
        unicodedata.normalize("NFD", _UNSEEN.sub("", name)).casefold().encode()
    ).hexdigest()


def convert(apps: Any, schema_editor: Any) -> None:
    regulars = apps.get_model("contests", "Regular").objects
    regulars.update(first_seen_at=F("seen_at"))
    for night in list(apps.get_model("contests", "Night").objects.all()):
        _keep_contests_that_ended_with(night)
        people = _make_people(night, regulars.filter(device=night.host))
        for heats in night.heats.all():
            _place_in_heats(heats, people)
        sessions = apps.get_model("games", "GameSession").objects.filter(turn__contest__night=night)
        last = sessions.filter(Q(duration__gt=0) | Q(phase="over")).aggregate(at=Max("saved_at"))
        night.played_at = last["at"] or night.created_at
        night.save()
    flags = apps.get_model("games", "Flag").objects.filter(concern="host")
    flags.filter(reason__contains="no longer counts: ").update(code="stopped_counting")


def _keep_contests_that_ended_with(night: Any) -> None:
    """End the night closed every contest, but only Close meant to take one off the table."""
    if night.ended_at and night.contests.filter(host_actions__kind="end_night").exists():
        night.contests.filter(discarded_at=night.ended_at).update(discarded_at=None)


def _make_people(night: Any, regulars: Any) -> dict[str, Any]:
    """Each gets the spelling and the badge that they had last, in a contest that counts."""
    contests = sorted(night.contests.all(), key=lambda c: (not c.discarded_at, c.created_at))
    entrants = [entrant for contest in reversed(contests) for entrant in contest.entrants.all()]
    waiting = [
        (name, None)
        for heats in night.heats.all()
        for number, group in enumerate(heats.groups, start=1)
        # It may be to come, or have been closed and deleted ahead of the others.
        if not heats.contests.filter(heat=number).exists()
        for name in group
    ]
    known, people = {regular.key: regular for regular in regulars}, {}
    badges: set[int | None] = set()
    for name, had in [*((entrant.name, entrant.badge) for entrant in entrants), *waiting]:
        if (key := _key(name)) in people:
            continue
        badge = next(b for b in count() if b not in badges) if had in {None, *badges} else had
        badges.add(badge)
        fields = ["preferences", "language", "games_played"] if key in known else []
        habits = {field: getattr(known[key], field) for field in fields}
        people[key] = night.people.create(key=key, name=name, badge=badge, **habits)
    for entrant in entrants:
        entrant.person = people[_key(entrant.name)]
        entrant.save()
    return people


def _place_in_heats(heats: Any, people: dict[str, Any]) -> None:
    heats.count = len(heats.groups)
    heats.save()
    started = {contest.heat: contest for contest in heats.contests.all()}
    for number, group in enumerate(heats.groups, start=1):
        # A heat that has begun knows of renamings, which its group does not.
        names = (
            [each.name for each in started[number].entrants.all()] if number in started else group
        )
        for name in names[: len(group)]:
            heats.places.get_or_create(person=people[_key(name)], defaults={"heat": number})
    if final := started.get(heats.count + 1):
        entrants, late = list(final.entrants.all()), final.host_actions.filter(kind="add").count()
        qualified = [entrant.pk for entrant in entrants[: len(entrants) - late]]
        final.entrants.filter(pk__in=qualified).update(qualified=True)


class Migration(migrations.Migration):
    dependencies = [("contests", "0010_people"), ("games", "0007_flag_code")]

    operations = [migrations.RunPython(convert)]
