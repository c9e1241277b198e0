from typing import Any

from rest_framework import serializers


class PageSerializer(serializers.Serializer[Any]):
    page = serializers.IntegerField(min_value=1, default=1)


class RecordSerializer(serializers.Serializer[Any]):
    played = serializers.IntegerField()
    won = serializers.IntegerField()
    win_percent = serializers.FloatField(allow_null=True)
    average_score = serializers.FloatField(allow_null=True)
    best_score = serializers.IntegerField(allow_null=True)
    current_run = serializers.IntegerField()
    longest_run = serializers.IntegerField()


class StatisticsSerializer(RecordSerializer):
    current_streak = serializers.IntegerField()
    longest_streak = serializers.IntegerField()
    ranked = RecordSerializer()
    free = RecordSerializer()


class StatisticsByGameSerializer(serializers.Serializer[Any]):
    """A game that the site has switched off is left out."""

    summit = StatisticsSerializer(required=False)
    sunflower = StatisticsSerializer(required=False)


class EntrySerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField(help_text="Equal results share one.")
    player = serializers.CharField()
    score = serializers.IntegerField()
    moves = serializers.IntegerField()
    won = serializers.BooleanField()
    attempt = serializers.UUIDField(allow_null=True, help_text="Null until sealed.")


class BoardSerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField(help_text="Rises with every change.")
    total = serializers.IntegerField()
    entries = EntrySerializer(many=True)
    me = EntrySerializer(allow_null=True)
