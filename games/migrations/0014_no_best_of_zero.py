from django.apps.registry import Apps
from django.db import migrations


def delete_bests_of_zero(apps: Apps, schema_editor: object) -> None:
    apps.get_model("games", "PersonalBest").objects.filter(score=0).delete()


class Migration(migrations.Migration):
    dependencies = [("games", "0013_days_and_shares")]

    operations = [migrations.RunPython(delete_bests_of_zero, migrations.RunPython.noop)]
