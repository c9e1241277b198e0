import datetime

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("challenges", "0003_labels_for_translation"),
    ]

    operations = [
        migrations.AddField(
            model_name="challenge",
            name="announced",
            field=models.BooleanField(db_default=False, default=False, verbose_name="announced"),
        ),
        migrations.AddField(
            model_name="challenge",
            name="extra_time",
            field=models.DurationField(
                db_default=datetime.timedelta(seconds=3600),
                default=datetime.timedelta(seconds=3600),
                verbose_name="extra time",
            ),
        ),
        migrations.AddConstraint(
            model_name="challenge",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("extra_time__range", (datetime.timedelta(0), datetime.timedelta(days=1)))
                ),
                name="extra_time_is_a_day_at_most",
            ),
        ),
    ]
