from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0006_language")]

    operations = [
        migrations.AddField(
            model_name="flag",
            name="code",
            field=models.CharField(
                blank=True,
                help_text="By which it is found, if it can be taken back.",
                max_length=16,
            ),
        ),
    ]
