from typing import Any

from django.db import migrations

FAMILY = {"rounds": 1, "turn_minutes": None, "turn_pieces": 40, "even_out": True}


def tick_warm_up(apps: Any, schema_editor: Any) -> None:
    """Or a device that last set up Family would offer something that is Family no longer."""
    for last in apps.get_model("contests", "LastSetUp").objects.iterator():
        if all(last.form.get(name) == value for name, value in FAMILY.items()):
            last.form["warm_up"] = True
            last.save(update_fields=["form"])


class Migration(migrations.Migration):
    dependencies = [("contests", "0015_warm_up")]

    operations = [migrations.RunPython(tick_warm_up, migrations.RunPython.noop)]
