import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import apps.core.clock
import apps.games.registry


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0002_indexes_for_a_large_site"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="attempt",
            options={"verbose_name": "attempt", "verbose_name_plural": "attempts"},
        ),
        migrations.AlterField(
            model_name="attempt",
            name="began_at",
            field=models.DateTimeField(default=apps.core.clock.now, verbose_name="began at"),
        ),
        migrations.AlterField(
            model_name="attempt",
            name="ending",
            field=models.CharField(
                blank=True,
                choices=[
                    ("won", "Won"),
                    ("stuck", "No move left"),
                    ("resigned", "Resigned"),
                    ("too_long", "Reached the move limit"),
                    ("expired", "Ran out of time"),
                    ("voided", "Challenge voided"),
                ],
                max_length=8,
                verbose_name="ending",
            ),
        ),
        migrations.AlterField(
            model_name="attempt",
            name="game",
            field=models.CharField(
                choices=apps.games.registry.game_choices, max_length=16, verbose_name="game"
            ),
        ),
        migrations.AlterField(
            model_name="attempt",
            name="mode",
            field=models.CharField(
                choices=[("ranked", "Ranked"), ("free", "Free"), ("practice", "Practice")],
                max_length=8,
                verbose_name="mode",
            ),
        ),
        migrations.AlterField(
            model_name="attempt",
            name="user",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                to=settings.AUTH_USER_MODEL,
                verbose_name="user",
            ),
        ),
    ]
