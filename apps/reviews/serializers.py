from typing import Any

from rest_framework import serializers

from apps.challenges.models import GAME_CHOICES
from apps.play.serializers import ViewSerializer


def _moves(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), **options)


class LineSerializer(serializers.Serializer[Any]):
    line = serializers.ChoiceField(["played", "best"], default="played")


class ReplaySerializer(serializers.Serializer[Any]):
    game = serializers.ChoiceField(GAME_CHOICES)
    moves = _moves()
    views = ViewSerializer(many=True, help_text="One before each move, and one after the last.")
    can_retry = serializers.BooleanField()


class MistakeSerializer(serializers.Serializer[Any]):
    at = serializers.IntegerField(help_text="The index of the move, and of the position before it.")
    move = serializers.CharField()
    better = serializers.CharField()
    cost = serializers.IntegerField(required=False, help_text="Summit only; in points.")


class FindingsSerializer(serializers.Serializer[Any]):
    """From `par` to `costliest` is for Summit; what follows is for Mount Sunflower."""

    score = serializers.IntegerField()
    winnable = serializers.BooleanField(allow_null=True)
    best_line = _moves()
    par = serializers.IntegerField(required=False)
    fair_score = serializers.IntegerField(required=False)
    reachable = serializers.ListField(child=serializers.IntegerField(), required=False)
    costliest = MistakeSerializer(many=True, required=False)
    last_winnable = serializers.IntegerField(required=False, allow_null=True)
    losing_move = MistakeSerializer(required=False, allow_null=True)
    rescue = _moves(required=False, help_text="A win from the last winnable position.")


class ReviewSerializer(serializers.Serializer[Any]):
    state = serializers.ChoiceField(["locked", "pending", "ready"])
    unlocks_at = serializers.DateTimeField(allow_null=True)
    par = serializers.IntegerField(allow_null=True)
    fair_score = serializers.IntegerField(allow_null=True)
    review = FindingsSerializer(allow_null=True)


class AdviceSerializer(serializers.Serializer[Any]):
    move = serializers.CharField(allow_null=True)
    winnable = serializers.BooleanField(allow_null=True)
    par = serializers.IntegerField(allow_null=True)


class HintSerializer(serializers.Serializer[Any]):
    state = serializers.ChoiceField(["pending", "ready"])
    seq = serializers.IntegerField()
    hint = AdviceSerializer(allow_null=True)
