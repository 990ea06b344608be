from django.db import migrations, models

import games.catalog


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="gamesession",
            name="game",
            field=models.CharField(choices=games.catalog.game_choices, max_length=8),
        ),
        migrations.AlterField(
            model_name="gamesession",
            name="speed",
            field=models.CharField(choices=games.catalog.speed_choices, max_length=16),
        ),
        migrations.AlterField(
            model_name="gamesession",
            name="state",
            field=models.JSONField(help_text="A saved session, in a versioned format."),
        ),
        migrations.AlterField(
            model_name="personalbest",
            name="game",
            field=models.CharField(choices=games.catalog.game_choices, max_length=8),
        ),
        migrations.AlterField(
            model_name="personalbest",
            name="speed",
            field=models.CharField(choices=games.catalog.speed_choices, max_length=16),
        ),
    ]
