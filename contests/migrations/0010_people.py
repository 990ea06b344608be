import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("contests", "0009_language")]

    operations = [
        migrations.RenameField("contest", "closed_at", "discarded_at"),
        migrations.RenameField("night", "closed_at", "ended_at"),
        migrations.AlterField(
            "night",
            "ended_at",
            models.DateTimeField(
                blank=True,
                help_text="Empty while it is open, and if it has merely lapsed.",
                null=True,
            ),
        ),
        migrations.AddField(
            "night",
            "edits",
            models.PositiveIntegerField(
                default=0,
                help_text="Rises with each change that is not play, so that open pages follow.",
            ),
        ),
        migrations.AddField(
            "night",
            "lent_preferences",
            models.JSONField(
                default=dict, help_text="The first host's settings, from which each person starts."
            ),
        ),
        migrations.AddField(
            "night",
            "played_at",
            models.DateTimeField(
                default=django.utils.timezone.now,
                help_text="Its last play, or when it was begun or carried on.",
            ),
        ),
        migrations.AddField(
            "contest",
            "awaits_heats",
            models.BooleanField(
                default=False,
                help_text="A final that cannot begin, because a heat has been reopened.",
            ),
        ),
        migrations.AddField(
            "contest",
            "shortened_at",
            models.DateTimeField(
                blank=True, help_text="When the host last took turns out of it.", null=True
            ),
        ),
        migrations.AddField(
            "heats",
            "count",
            models.PositiveSmallIntegerField(default=0, help_text="Without the final."),
            preserve_default=False,
        ),
        migrations.AddField(
            "regular", "first_seen_at", models.DateTimeField(default=django.utils.timezone.now)
        ),
        migrations.AlterField(
            "lastsetup",
            "form",
            models.JSONField(default=dict, help_text="The set-up form's values."),
        ),
        migrations.CreateModel(
            name="Person",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        help_text="What every spelling of the name shares.", max_length=64
                    ),
                ),
                ("name", models.TextField()),
                ("preferences", models.JSONField(default=dict)),
                (
                    "language",
                    models.CharField(
                        blank=True, help_text="If empty, the device's.", max_length=16
                    ),
                ),
                ("games_played", models.JSONField(default=list)),
                (
                    "badge",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="Picks their colour and mark."
                    ),
                ),
                (
                    "night",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="people",
                        to="contests.night",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "people",
                "ordering": ("pk",),
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(fields=("night", "key"), name="one_person_per_name")
                ],
            },
        ),
        migrations.CreateModel(
            name="HeatPlace",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("heat", models.PositiveSmallIntegerField(help_text="From 1.")),
                (
                    "heats",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="places",
                        to="contests.heats",
                    ),
                ),
                (
                    "person",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="heat_places",
                        to="contests.person",
                    ),
                ),
            ],
            options={
                "ordering": ("pk",),
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(fields=("heats", "person"), name="one_heat_per_person")
                ],
            },
        ),
        migrations.AddField(
            "entrant",
            "person",
            models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="entrants",
                to="contests.person",
            ),
        ),
        migrations.AddField(
            "entrant",
            "qualified",
            models.BooleanField(default=False, help_text="In a final by way of a heat."),
        ),
    ]
