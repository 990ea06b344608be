from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("contests", "0014_seats"),
    ]

    operations = [
        migrations.AddField(
            model_name="contest",
            name="warm_up",
            field=models.BooleanField(default=False, verbose_name="warm-up"),
        ),
        migrations.AddField(
            model_name="contest",
            name="warm_up_seed",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AddField(
            model_name="entrant",
            name="head_start_typed",
            field=models.BooleanField(default=False, help_text="No warm-up changes it then."),
        ),
        migrations.AlterField(
            model_name="turn",
            name="round",
            field=models.PositiveSmallIntegerField(
                help_text="0 is the warm-up. Play-offs come last."
            ),
        ),
    ]
