from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps
from django.db.models import Count, Sum


def fill(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database = schema_editor.connection.alias
    records = apps.get_model("standings", "Record").objects.using(database)
    months = apps.get_model("standings", "MonthTotal").objects.using(database)
    tally = apps.get_model("standings", "SiteTally")
    ranked, players = records.filter(scope="ranked"), Count("pk")

    counts = [
        (f"best_score:{game}", best or 0, count)
        for game, best, count in ranked.values_list("game", "best_score").annotate(players)
    ]
    regulars = ranked.filter(played__gte=20).values_list("game", "win_percent").annotate(players)
    counts += [(f"win_percent:{game}", int(rate * 100), count) for game, rate, count in regulars]
    totals = months.values_list("game", "month", "total_score").annotate(players)
    counts += [(f"month:{game}:{month:%Y-%m}", total, n) for game, month, total, n in totals]
    for field in ("played", "won", "total_score"):
        sums = records.filter(scope="all").values_list("game").annotate(Sum(field))
        counts += [(f"{field}:{game}", 0, amount) for game, amount in sums]

    tally.objects.using(database).bulk_create(
        (
            tally(figure=f, sort_key=sort_key, count=n, pending=False)
            for f, sort_key, n in counts
            if n
        ),
        batch_size=1_000,
    )


class Migration(migrations.Migration):
    dependencies = [("standings", "0002_tallies_without_locks")]

    operations = [migrations.RunPython(fill)]
