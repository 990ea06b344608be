import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("contests", "0002_choices_from_the_catalog")]

    operations = [
        migrations.CreateModel(
            name="Night",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.CharField(max_length=6, unique=True, verbose_name="screen code")),
                (
                    "host",
                    models.CharField(db_index=True, help_text="The hosting device.", max_length=32),
                ),
                ("host_changes", models.PositiveIntegerField(default=0)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "touched_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
                ("closed_at", models.DateTimeField(blank=True, null=True)),
            ],
        ),
        migrations.AddField(
            model_name="contest",
            name="night",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="contests",
                to="contests.night",
            ),
        ),
        migrations.AddField(
            model_name="contest",
            name="follows",
            field=models.OneToOneField(
                blank=True,
                help_text="The contest from whose results this one was started.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="sequel",
                to="contests.contest",
            ),
        ),
    ]
