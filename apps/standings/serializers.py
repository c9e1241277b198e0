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
