from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("contests", "0022_focus_and_nameless_records")]

    operations = [
        migrations.RemoveField(model_name="clubnight", name="filed_at"),
        migrations.RemoveField(model_name="contest", name="touched_at"),
    ]
