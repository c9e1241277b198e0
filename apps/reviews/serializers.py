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
