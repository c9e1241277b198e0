from collections.abc import Iterator
from typing import Any

from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps
from django.utils import dateformat, translation

import apps.games.registry

GAME_TITLES = {"summit": "Summit Solitaire", "sunflower": "Mount Sunflower"}


def english_titles(state: StateApps, editor: BaseDatabaseSchemaEditor) -> Iterator[tuple[Any, str]]:
    """Each daily, as a queryset, with the title that release 1 would store for it."""
    challenges = state.get_model("challenges", "Challenge").objects.using(editor.connection.alias)
    dailies = challenges.filter(day__isnull=False, game__in=GAME_TITLES)
    with translation.override(None):
        for pk, game, day in list(dailies.values_list("pk", "game", "day")):
            yield (
                challenges.filter(pk=pk),
                f"{GAME_TITLES[game]}, {dateformat.format(day, 'j F Y')}",
            )


def clear(state: StateApps, editor: BaseDatabaseSchemaEditor) -> None:
    """A title that staff chose is kept."""
    for daily, title in english_titles(state, editor):
        daily.filter(title=title).update(title="")


def fill(state: StateApps, editor: BaseDatabaseSchemaEditor) -> None:
    for daily, title in english_titles(state, editor):
        daily.filter(title="").update(title=title)


class Migration(migrations.Migration):
    dependencies = [("challenges", "0001_initial")]

    operations = [
        migrations.AlterField(
            "challenge",
            "game",
            models.CharField(choices=apps.games.registry.game_choices, max_length=16),
        ),
        migrations.AlterField("challenge", "title", models.CharField(blank=True, max_length=80)),
        migrations.RunPython(clear, fill),
    ]
