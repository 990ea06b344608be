from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("blockfall_site", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="ClockGap",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("start", models.DateTimeField()),
                ("end", models.DateTimeField()),
                ("readings_since", models.PositiveIntegerField(default=0)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="LastRun",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "address",
                    models.TextField(
                        blank=True, help_text="The one that it told the host to open."
                    ),
                ),
                ("seen_at", models.DateTimeField(help_text="When it last read the clock.")),
            ],
            options={
                "default_permissions": (),
            },
        ),
    ]
