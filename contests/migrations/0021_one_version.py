import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("contests", "0020_removed_nights_and_take_overs")]

    operations = [
        migrations.RenameField(model_name="night", old_name="edits", new_name="version"),
        migrations.RenameField(
            model_name="hostaction", old_name="description", new_name="sentence"
        ),
        migrations.AddField(
            model_name="contest",
            name="reopened",
            field=models.BooleanField(
                default=False, help_text="It had finished when the host gave it more to play."
            ),
        ),
        migrations.AddField(
            model_name="hostaction",
            name="details",
            field=models.JSONField(
                default=dict,
                help_text="Each is a number, typed text, a list of people's ids or a round.",
            ),
        ),
        migrations.AddField(
            model_name="night",
            name="focus",
            field=models.ForeignKey(
                blank=True,
                help_text="The contest that the screens and the phones follow.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="contests.contest",
            ),
        ),
        migrations.AddField(
            model_name="night",
            name="unsettled",
            field=models.BooleanField(
                default=False, help_text="Something that follows from a change has yet to be done."
            ),
        ),
        migrations.AddField(
            model_name="person",
            name="picked_colour",
            field=models.BooleanField(default=False, help_text="Themselves, on this night."),
        ),
        migrations.AddField(
            model_name="person",
            name="same_as",
            field=models.ForeignKey(
                blank=True,
                help_text="Whose row of the table they share, because their club has merged the two.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="contests.person",
            ),
        ),
        migrations.AlterField(
            model_name="hostaction",
            name="sentence",
            field=models.TextField(help_text="In English, with a placeholder for each detail."),
        ),
        migrations.AlterField(
            model_name="night",
            name="version",
            field=models.PositiveIntegerField(
                default=0, help_text="Rises with each change, so that open pages follow."
            ),
        ),
        migrations.AddIndex(
            model_name="night",
            index=models.Index(
                condition=models.Q(("unsettled", True)), fields=["id"], name="unsettled"
            ),
        ),
    ]
