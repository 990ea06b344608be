from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0010_drop_sent_forms_and_name_race_best"),
    ]

    operations = [
        migrations.AddField(
            model_name="gamesession",
            name="server",
            field=models.CharField(
                blank=True,
                db_default="",
                help_text="The process that last claimed it.",
                max_length=16,
            ),
        ),
        migrations.AddIndex(
            model_name="gamesession",
            index=models.Index(
                condition=models.Q(("held", True)), fields=["mode"], name="held_sessions"
            ),
        ),
    ]
