import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("contests", "0005_night_owns_code_and_host"),
    ]

    operations = [
        migrations.CreateModel(
            name="LastSetUp",
            fields=[
                ("device", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("form", models.JSONField(help_text="The set-up form's values.")),
                ("seen_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Regular",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("device", models.CharField(max_length=32)),
                (
                    "key",
                    models.CharField(
                        help_text="What every spelling of the name shares.", max_length=64
                    ),
                ),
                ("name", models.TextField()),
                ("preferences", models.JSONField(default=dict)),
                ("games_played", models.JSONField(default=list)),
                ("seen_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="contest",
            name="even_out",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="contest",
            name="heat",
            field=models.PositiveSmallIntegerField(
                blank=True, help_text="From 1. The one after the last is the final.", null=True
            ),
        ),
        migrations.AddField(
            model_name="contest",
            name="play_off_round",
            field=models.PositiveSmallIntegerField(
                blank=True, help_text="The round of the play-off that can be played.", null=True
            ),
        ),
        migrations.AddField(
            model_name="contest",
            name="turn_pieces",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="entrant",
            name="head_start",
            field=models.PositiveBigIntegerField(
                default=0, help_text="Added to each counted turn."
            ),
        ),
        migrations.AddField(
            model_name="turn",
            name="put_off",
            field=models.BooleanField(
                default=False,
                help_text="It had begun when another became due, and has not gone on yet.",
            ),
        ),
        migrations.AlterField(
            model_name="contest",
            name="sealed_at",
            field=models.DateTimeField(
                blank=True, help_text="From then on only a play-off can be played.", null=True
            ),
        ),
        migrations.AlterField(
            model_name="turn",
            name="round",
            field=models.PositiveSmallIntegerField(
                help_text="Play-offs come after the last round."
            ),
        ),
        migrations.CreateModel(
            name="Heats",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("groups", models.JSONField(help_text="A list of names for each heat.")),
                (
                    "night",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="heats",
                        to="contests.night",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "heats",
            },
        ),
        migrations.AddField(
            model_name="contest",
            name="heats",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="contests",
                to="contests.heats",
            ),
        ),
        migrations.AddConstraint(
            model_name="contest",
            constraint=models.UniqueConstraint(
                fields=("heats", "heat"), name="one_contest_per_heat"
            ),
        ),
        migrations.AddConstraint(
            model_name="regular",
            constraint=models.UniqueConstraint(
                fields=("device", "key"), name="one_regular_per_name"
            ),
        ),
    ]
