import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("contests", "0011_people_from_names")]

    operations = [
        migrations.RemoveField("entrant", "name"),
        migrations.RemoveField("entrant", "badge"),
        migrations.RemoveField("heats", "groups"),
        migrations.AlterField(
            "entrant",
            "person",
            models.ForeignKey(
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="entrants",
                to="contests.person",
            ),
        ),
        migrations.AddConstraint(
            "entrant",
            models.UniqueConstraint(fields=("contest", "person"), name="one_entrant_per_person"),
        ),
        migrations.RemoveConstraint("contest", "one_contest_per_heat"),
        migrations.AddConstraint(
            "contest",
            models.UniqueConstraint(
                condition=models.Q(discarded_at=None),
                fields=("heats", "heat"),
                name="one_contest_per_heat",
            ),
        ),
    ]
