import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("contests", "0023_drop_times_of_change"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="seatrequest",
            name="one_request_per_name",
        ),
        migrations.AddField(
            model_name="night",
            name="count_ends_at",
            field=models.DateTimeField(
                blank=True, help_text="When the room goes on without whoever is missing.", null=True
            ),
        ),
        migrations.AddField(
            model_name="night",
            name="count_for",
            field=models.CharField(
                blank=True, help_text="The wait to which the next two fields belong.", max_length=32
            ),
        ),
        migrations.AddField(
            model_name="night",
            name="count_held",
            field=models.BooleanField(default=False, help_text="The host has said to wait."),
        ),
        migrations.AddField(
            model_name="night",
            name="in_lobby",
            field=models.BooleanField(
                default=False,
                help_text="Nothing has been started or played since its lobby was opened.",
            ),
        ),
        migrations.AddField(
            model_name="night",
            name="on_phones",
            field=models.BooleanField(
                default=False, help_text="Its host has chosen to play on phones, from a lobby."
            ),
        ),
        migrations.AddField(
            model_name="person",
            name="sits_out",
            field=models.BooleanField(
                default=False,
                help_text="They have withdrawn or were left out, and have not come back.",
            ),
        ),
        migrations.AddField(
            model_name="seatrequest",
            name="changed_at",
            field=models.DateTimeField(auto_now=True),
        ),
        migrations.AddField(
            model_name="seatrequest",
            name="had_seat",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="seatrequest",
            name="language",
            field=models.CharField(blank=True, help_text="If its owner chose one.", max_length=16),
        ),
        migrations.AddField(
            model_name="turn",
            name="lender",
            field=models.ForeignKey(
                blank=True,
                help_text="Who has lent their phone for it.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="contests.person",
            ),
        ),
        migrations.AlterField(
            model_name="person",
            name="seat",
            field=models.CharField(
                blank=True,
                db_index=True,
                help_text="The device that may play their turns, if any.",
                max_length=32,
            ),
        ),
    ]
