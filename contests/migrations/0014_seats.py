import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("contests", "0013_plain_names"),
    ]

    operations = [
        migrations.CreateModel(
            name="SeatRequest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("device", models.CharField(max_length=32)),
                (
                    "key",
                    models.CharField(
                        help_text="What every spelling of the name shares.", max_length=64
                    ),
                ),
                ("name", models.TextField()),
                ("removed", models.BooleanField(default=False)),
            ],
            options={
                "ordering": ("pk",),
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="contest",
            name="together",
            field=models.BooleanField(default=False, verbose_name="all at once"),
        ),
        migrations.AddField(
            model_name="night",
            name="joining",
            field=models.CharField(
                choices=[("ask", "Ask me"), ("open", "Let them in"), ("closed", "Stop joining")],
                default="ask",
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="person",
            name="seat",
            field=models.CharField(
                blank=True, help_text="The device that may play their turns, if any.", max_length=32
            ),
        ),
        migrations.AddField(
            model_name="turn",
            name="cut_short",
            field=models.BooleanField(
                default=False, help_text="The host has said that it is to end."
            ),
        ),
        migrations.AddField(
            model_name="turn",
            name="device",
            field=models.CharField(
                blank=True, help_text="The last to have opened it.", max_length=32
            ),
        ),
        migrations.AddField(
            model_name="turn",
            name="joint_start",
            field=models.DateTimeField(
                blank=True, help_text="When it was started, along with others.", null=True
            ),
        ),
        migrations.AddField(
            model_name="turn",
            name="ready_epoch",
            field=models.PositiveIntegerField(
                blank=True, help_text="Its session's epoch when its player said Ready.", null=True
            ),
        ),
        migrations.AddField(
            model_name="turn",
            name="stood_in",
            field=models.BooleanField(
                default=False,
                help_text="The host's device has opened it in place of its player's phone.",
            ),
        ),
        migrations.AlterField(
            model_name="turn",
            name="put_off",
            field=models.BooleanField(
                default=False,
                help_text="It was interrupted, or left out of a joint start, and has not gone on yet.",
            ),
        ),
        migrations.AddConstraint(
            model_name="person",
            constraint=models.UniqueConstraint(
                condition=models.Q(("seat", ""), _negated=True),
                fields=("night", "seat"),
                name="one_seat_per_device",
            ),
        ),
        migrations.AddField(
            model_name="seatrequest",
            name="night",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="seat_requests",
                to="contests.night",
            ),
        ),
        migrations.AddConstraint(
            model_name="seatrequest",
            constraint=models.UniqueConstraint(
                fields=("night", "device"), name="one_request_per_device"
            ),
        ),
        migrations.AddConstraint(
            model_name="seatrequest",
            constraint=models.UniqueConstraint(
                condition=models.Q(("removed", False)),
                fields=("night", "key"),
                name="one_request_per_name",
            ),
        ),
    ]
