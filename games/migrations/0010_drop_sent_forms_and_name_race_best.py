from typing import Any

from django.db import migrations


def rename_preference(apps: Any, schema_editor: Any) -> None:
    for player in apps.get_model("games", "Player").objects.filter(preferences__has_key="pace"):
        player.preferences["race_best"] = player.preferences.pop("pace")
        player.save(update_fields=["preferences"])


class Migration(migrations.Migration):
    dependencies = [("games", "0009_excluded_sessions_and_names_in_any_script")]

    operations = [
        migrations.DeleteModel(name="SentForm"),
        migrations.RemoveField(model_name="personalbest", name="pace_checked"),
        migrations.RunPython(rename_preference),
    ]
