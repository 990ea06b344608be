from typing import Any

from django.db import migrations, models


def hand_out_badges(apps: Any, schema_editor: Any) -> None:
    entrants = list(apps.get_model("contests", "Entrant").objects.select_related("contest"))
    nights: dict[int, dict[str, int]] = {}
    for entrant in entrants:
        badges = nights.setdefault(entrant.contest.night_id, {})
        entrant.badge = badges.setdefault("".join(entrant.name.split()).casefold(), len(badges))
    apps.get_model("contests", "Entrant").objects.bulk_update(entrants, ["badge"], batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("contests", "0006_game_night")]

    operations = [
        migrations.AddField(
            model_name="entrant",
            name="badge",
            field=models.PositiveSmallIntegerField(
                default=0, help_text="Picks the colour and the mark, which a name keeps all night."
            ),
        ),
        migrations.RunPython(hand_out_badges, migrations.RunPython.noop),
    ]
