from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0007_flag_code")]

    operations = [
        migrations.AddField(
            model_name="player",
            name="deleted",
            field=models.BooleanField(
                db_default=False,
                default=False,
                editable=False,
                help_text="Its account is gone, and its sessions are following.",
            ),
        ),
    ]
