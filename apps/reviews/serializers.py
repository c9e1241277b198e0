from typing import Any

from rest_framework import serializers

from apps.games.game import Fields
from apps.games.registry import GAMES
from apps.games.serializers import MovesField, optional_fields
from apps.play.serializers import GameField, ViewSerializer


class LineSerializer(serializers.Serializer[Any]):
    line = serializers.ChoiceField(["played", "best"], default="played")


class ReplaySerializer(serializers.Serializer[Any]):
    game = GameField()
    moves = MovesField()
    views = ViewSerializer(many=True, help_text="One before each move, and one after the last.")
    can_retry = serializers.BooleanField()


class FindingsSerializer(serializers.Serializer[Any]):
    score = serializers.IntegerField()
    winnable = serializers.BooleanField(allow_null=True)
    best_line = MovesField()

    def get_fields(self) -> Fields:
        return super().get_fields() | optional_fields(GAMES.values(), lambda g: g.review_fields())


class KeyMoveSerializer(serializers.Serializer[Any]):
    at = serializers.IntegerField(help_text="The index of the move, and of the position before it.")
    move = serializers.CharField(allow_null=True, help_text="Null for resigning.")
    better = serializers.CharField()
    cost = serializers.FloatField()
    good = MovesField(help_text="`better`, and the moves that the coach cannot tell from it.")
    reason = serializers.DictField(help_text="What `why` is made from. It may change.")
    why = serializers.CharField(help_text="Why `better` was better, in the reader's language.")


class CoachSerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField(help_text="Of the coach's method.")
    expected = serializers.FloatField(
        help_text="At the deal. Like each `cost`, it is in the game's own unit: points of score, "
        "or percentage points of winning chance."
    )
    accuracy = serializers.FloatField(
        allow_null=True, help_text="From 0 to 100. Null if there was no real decision."
    )
    key_moves = KeyMoveSerializer(many=True, help_text="The mistakes that mattered, worst first.")

    def get_fields(self) -> Fields:
        added = optional_fields(GAMES.values(), lambda g: g.coach.fields() if g.coach else {})
        return super().get_fields() | added


class ReviewSerializer(serializers.Serializer[Any]):
    state = serializers.ChoiceField(["locked", "pending", "ready"])
    unlocks_at = serializers.DateTimeField(allow_null=True)
    par = serializers.IntegerField(allow_null=True, help_text="The best possible score.")
    fair_score = serializers.IntegerField(allow_null=True, help_text="The expert bot's score.")
    review = FindingsSerializer(allow_null=True)
    coach = CoachSerializer(allow_null=True, help_text="It does not wait for `state` to be ready.")
    coach_pending = serializers.BooleanField(help_text="Asking again may bring `coach`.")


class HintSourceSerializer(serializers.Serializer[Any]):
    source = serializers.ChoiceField(  # type: ignore[assignment]
        ["solver", "coach"],
        default="solver",
        help_text="The solver looks at the hidden cards. The coach does not, and says why.",
    )


class AdviceSerializer(serializers.Serializer[Any]):
    move = serializers.CharField(allow_null=True)
    winnable = serializers.BooleanField(allow_null=True)
    par = serializers.IntegerField(allow_null=True)
    expected = serializers.FloatField(required=False, help_text="The coach's only.")
    why = serializers.CharField(required=False, allow_null=True, help_text="The coach's only.")


class HintSerializer(serializers.Serializer[Any]):
    state = serializers.ChoiceField(["pending", "ready"])
    seq = serializers.IntegerField()
    hint = AdviceSerializer(allow_null=True)
