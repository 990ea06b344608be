from typing import Any

from django.db import migrations, models


def rename_stored_words(apps: Any, schema_editor: Any) -> None:
    actions = apps.get_model("contests", "HostAction").objects
    actions.filter(kind="replay").update(kind="retake")
    actions.filter(kind="close").update(kind="discard")
    for model, field in [
        ("Night", "lent_preferences"),
        ("Person", "preferences"),
        ("Regular", "preferences"),
    ]:
        for row in apps.get_model("contests", model).objects.filter(
            **{f"{field}__has_key": "pace"}
        ):
            preferences = getattr(row, field)
            preferences["race_best"] = preferences.pop("pace")
            row.save(update_fields=[field])


class Migration(migrations.Migration):
    dependencies = [("contests", "0012_names_belong_to_people")]

    operations = [
        migrations.RemoveConstraint(model_name="contest", name="one_contest_per_form_sent"),
        migrations.RenameField(model_name="contest", old_name="form_token", new_name="form_digest"),
        migrations.AlterField(
            model_name="contest",
            name="form_digest",
            field=models.CharField(
                blank=True,
                help_text="Of the set-up form, to know it if it is sent again.",
                max_length=64,
            ),
        ),
        migrations.RenameField(model_name="contest", old_name="follows", new_name="rematch_of"),
        migrations.AlterField(
            model_name="contest",
            name="rematch_of",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=models.SET_NULL,
                related_name="rematch",
                to="contests.contest",
            ),
        ),
        migrations.RunPython(rename_stored_words),
    ]
