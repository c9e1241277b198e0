from django.db import migrations, models

import apps.games.registry
import apps.standings.models

# The table, the columns and the indexes stay as they are.
RENAMES = [
    migrations.RenameModel("Record", "PlayerTotal"),
    migrations.AlterModelTable("playertotal", "standings_record"),
    migrations.RemoveIndex("result", "board_order"),
    migrations.RemoveIndex("tally", "tallies_of_board"),
    migrations.RenameField("result", "merit", "sort_key"),
    migrations.RenameField("tally", "merit", "sort_key"),
    migrations.AlterField("result", "sort_key", models.IntegerField(db_column="merit")),
    migrations.AlterField("tally", "sort_key", models.IntegerField(db_column="merit")),
    migrations.AlterModelOptions(
        "result", {"ordering": ["-sort_key", "finished_at", "attempt_id"]}
    ),
    migrations.AddIndex(
        "result",
        models.Index(
            fields=["challenge", "-sort_key", "finished_at", "attempt"], name="board_order"
        ),
    ),
    migrations.AddIndex(
        "tally", models.Index(fields=["challenge", "sort_key", "count"], name="tallies_of_board")
    ),
]


class Migration(migrations.Migration):
    dependencies = [("standings", "0003_fill_site_tallies")]

    operations = [
        migrations.SeparateDatabaseAndState(state_operations=RENAMES),
        *(
            migrations.AlterField(
                model,
                "game",
                models.CharField(choices=apps.games.registry.game_choices, max_length=16),
            )
            for model in ("monthtotal", "playertotal")
        ),
        migrations.AlterField(
            "playertotal",
            "scope",
            models.CharField(choices=apps.standings.models.scope_choices, max_length=8),
        ),
    ]
