from django.db import migrations, models

import apps.games.registry


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0002_indexes_for_a_large_site"),
    ]

    operations = [
        migrations.AlterField(
            model_name="attempt",
            name="game",
            field=models.CharField(choices=apps.games.registry.game_choices, max_length=16),
        ),
    ]
