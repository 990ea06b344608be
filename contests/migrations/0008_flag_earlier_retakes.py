from typing import Any

from django.db import migrations
from django.db.models import Q


def flag_retakes(apps: Any, schema_editor: Any) -> None:
    played = Q(session__event_count__gt=0) | Q(session__duration__gt=0)
    turns = apps.get_model("contests", "Turn").objects.filter(played, replaced=True)
    flags = apps.get_model("games", "Flag")
    for session, name, score in turns.values_list("session", "entrant__name", "session__score"):
        reason = f"{name}'s score of {score:,} no longer counts: replaced by a retake."
        flags.objects.get_or_create(session_id=session, concern="host", reason=reason)


class Migration(migrations.Migration):
    dependencies = [("contests", "0007_badges"), ("games", "0005_flags")]

    operations = [migrations.RunPython(flag_retakes, migrations.RunPython.noop)]
