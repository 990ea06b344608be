import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("contests", "0019_look_alike_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="lastsetup",
            name="take_overs",
            field=models.PositiveIntegerField(
                db_default=0,
                default=0,
                help_text="Rises when its take-over code is used, to end that code.",
            ),
        ),
        migrations.CreateModel(
            name="RemovedNight",
            fields=[
                (
                    "night",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="removal",
                        serialize=False,
                        to="contests.night",
                    ),
                ),
                ("removed_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "matches",
                    models.JSONField(
                        default=dict, help_text="By person: who they were in the club."
                    ),
                ),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="removed_nights",
                        to="contests.club",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
    ]
