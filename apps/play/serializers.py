from typing import Any

from rest_framework import serializers

from apps.engine.games import GAMES
from apps.engine.playthrough import MAX_LOG

MAX_SEED_LENGTH = 1_000


class ExactText(serializers.CharField):
    """Text as given. A number is refused, since `7` and `7.0` would be different seeds."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(trim_whitespace=False, **kwargs)

    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            raise serializers.ValidationError("Must be text in quotes.")
        return data


class NewAttemptSerializer(serializers.Serializer[Any]):
    game = serializers.ChoiceField(list(GAMES), required=False)
    seed = ExactText(max_length=MAX_SEED_LENGTH, allow_blank=True, required=False)
    challenge = serializers.UUIDField(required=False, help_text="A sealed challenge.")
    attempt = serializers.UUIDField(required=False, help_text="An attempt whose cards are known.")
    moves = serializers.ListField(
        child=ExactText(),
        max_length=MAX_LOG,
        required=False,
        help_text="For practice: the moves to start from.",
    )
