from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("contests", "0017_clubs"),
    ]

    operations = [
        migrations.AddField(
            model_name="regular",
            name="badge",
            field=models.PositiveSmallIntegerField(
                blank=True, help_text="The colour and mark that they last had, if known.", null=True
            ),
        ),
    ]
