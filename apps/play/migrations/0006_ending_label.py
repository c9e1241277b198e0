from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0005_chosen_deals"),
    ]

    operations = [
        migrations.AlterField(
            model_name="attempt",
            name="ending",
            field=models.CharField(
                blank=True,
                choices=[
                    ("won", "Won"),
                    ("stuck", "No moves left"),
                    ("resigned", "Resigned"),
                    ("too_long", "Reached the move limit"),
                    ("expired", "Ran out of time"),
                    ("voided", "Challenge voided"),
                ],
                max_length=8,
                verbose_name="ending",
            ),
        ),
    ]
