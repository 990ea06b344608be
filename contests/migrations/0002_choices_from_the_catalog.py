from django.db import migrations, models

import games.catalog


class Migration(migrations.Migration):
    dependencies = [
        ("contests", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="contest",
            name="game",
            field=models.CharField(choices=games.catalog.game_choices, max_length=8),
        ),
        migrations.AlterField(
            model_name="contest",
            name="speed",
            field=models.CharField(choices=games.catalog.speed_choices, max_length=16),
        ),
    ]
