from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("challenges", "0001_initial"),
        ("play", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="attempt",
            name="running_attempts",
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(
                fields=["user", "mode", "began_at"], name="attempts_of_user_by_mode"
            ),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(
                condition=models.Q(("ended_at", None)),
                fields=["user", "ended_at", "challenge"],
                name="running_attempts",
            ),
        ),
    ]
