"""More names count as the same now. The rules are copied, since a migration may never change."""

import unicodedata
from collections import defaultdict
from hashlib import sha256
from itertools import count
from typing import Any

import regex
from django.db import migrations

_FLAGS = "|".join(
    "🏴" + "".join(chr(0xE0000 + ord(letter)) for letter in f"gb{nation}\x7f")
    for nation in ["eng", "sct", "wls"]
)
_UNSEEN = regex.compile(
    rf"({_FLAGS})|[\s\p{{Cf}}\p{{Default_Ignorable_Code_Point}}"
    r"\u2800\ufffc\U0001d159\U00013441\U00013442]"
)
_AS_LATIN = str.maketrans(
    "авекмнорстухѕіјһԛԝαβεζηικμνορτυχ",
    "abekmhopctyxsijhqwabezhikmnoptyx",
)


def stored_key(name: str) -> str:
    seen = _UNSEEN.sub(lambda found: found[1] or "", unicodedata.normalize("NFKD", name).casefold())
    return sha256(unicodedata.normalize("NFKD", seen).translate(_AS_LATIN).encode()).hexdigest()


def plain(name: str) -> str:
    return "?" if stored_key(name) == stored_key("") else regex.sub(r"\p{Bidi_Control}", "", name)


def free_name(name: str, taken_keys: set[str]) -> str:
    names = (f"{name[:20]} {number}" if number > 1 else name for number in count(1))
    return next(each for each in names if stored_key(each) not in taken_keys)


def store_keys_again(apps: Any, schema_editor: Any) -> None:
    """Two whose names now count as the same stay two people, and one of them gets a number."""
    for model, scope in [("Person", "night_id"), ("Regular", "device"), ("Member", "club_id")]:
        rows = apps.get_model("contests", model).objects.exclude(name="").order_by("pk")
        taken, outdated = defaultdict[object, set[str]](set), []
        for row in rows.only(scope, "name", "key").iterator():
            if (row.name, row.key) == (plain(row.name), stored_key(row.name)):
                taken[getattr(row, scope)].add(row.key)
            else:
                outdated.append(row)
        # Out of the way first, because one's new key may be another's old one.
        for row in outdated:
            rows.filter(pk=row.pk).update(key=row.pk)
        for row in outdated:
            keys = taken[getattr(row, scope)]
            name = free_name(plain(row.name), keys)
            keys.add(stored_key(name))
            rows.filter(pk=row.pk).update(name=name, key=stored_key(name))

    requests = apps.get_model("contests", "SeatRequest").objects
    for request in requests.order_by("pk"):
        name = plain(request.name)
        twins = requests.filter(night=request.night_id, key=stored_key(name), removed=False)
        # Only one phone may wait for a name. The other can ask again.
        removed = request.removed or twins.exclude(pk=request.pk).exists()
        requests.filter(pk=request.pk).update(name=name, key=stored_key(name), removed=removed)


class Migration(migrations.Migration):
    dependencies = [("contests", "0018_regulars_badges")]

    operations = [migrations.RunPython(store_keys_again)]
