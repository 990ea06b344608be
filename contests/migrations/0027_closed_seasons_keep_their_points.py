from typing import Any

from django.db import migrations


def keep_the_old_scale(apps: Any, _editor: Any) -> None:
    apps.get_model("contests", "Season").objects.exclude(closed_at=None).update(pays_by_size=False)


class Migration(migrations.Migration):
    dependencies = [("contests", "0026_teams")]

    operations = [migrations.RunPython(keep_the_old_scale, migrations.RunPython.noop)]
