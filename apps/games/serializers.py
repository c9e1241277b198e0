from collections.abc import Callable, Iterable
from typing import Any

from rest_framework import serializers

from apps.games.game import Fields, Game


class MovesField(serializers.ListField):
    child = serializers.CharField()


class MistakeSerializer(serializers.Serializer[Any]):
    at = serializers.IntegerField(help_text="The index of the move, and of the position before it.")
    move = serializers.CharField()
    better = serializers.CharField()
    cost = serializers.IntegerField(
        required=False, help_text="In points, where a game has a `par`."
    )


def optional_fields(games: Iterable[Game], fields_of: Callable[[Game], Fields]) -> Fields:
    """The fields of all these games, each marked as one game's own."""
    fields = {}
    for game in games:
        for name, field in fields_of(game).items():
            field.required = False
            field.help_text = f"{game.rules.title} only. {field.help_text or ''}".strip()
            fields[name] = field
    return fields
