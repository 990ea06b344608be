from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_choices_from_the_catalog"),
    ]

    operations = [
        migrations.AddField(
            model_name="gamesession",
            name="piece_limit",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
    ]
