import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("contests", "0004_group_contests_into_nights")]

    operations = [
        migrations.RemoveConstraint(model_name="contest", name="one_contest_per_form_sent"),
        migrations.RemoveField(model_name="contest", name="code"),
        migrations.RemoveField(model_name="contest", name="host"),
        migrations.RemoveField(model_name="contest", name="host_changes"),
        migrations.AlterField(
            model_name="contest",
            name="night",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="contests",
                to="contests.night",
            ),
        ),
        migrations.AddConstraint(
            model_name="contest",
            constraint=models.UniqueConstraint(
                condition=models.Q(("form_token", ""), _negated=True),
                fields=("form_token",),
                name="one_contest_per_form_sent",
            ),
        ),
    ]
