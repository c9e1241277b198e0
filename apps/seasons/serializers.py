from typing import Any, get_args

from rest_framework import serializers

from apps.accounts.api import BotField
from apps.seasons.models import State


class SeasonSummarySerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    title = serializers.CharField()
    state = serializers.CharField(help_text=f"One of {', '.join(get_args(State))}.")
    first_day = serializers.DateField()
    last_day = serializers.DateField()
    games = serializers.ListField(child=serializers.CharField())
    weekdays = serializers.ListField(child=serializers.IntegerField(), help_text="Monday is 1.")
    best_days = serializers.IntegerField(allow_null=True, help_text="Null if every day counts.")
    champions = serializers.ListField(
        child=serializers.CharField(allow_null=True),
        help_text="Empty until it has finished, and if nobody played. Null is a deleted account.",
    )


class SeasonDaySerializer(serializers.Serializer[Any]):
    day = serializers.DateField()
    games = serializers.ListField(
        child=serializers.CharField(), help_text="Those whose daily has opened, and counts."
    )


class SeasonLineSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField(help_text="Equal totals share one.")
    player = serializers.CharField(allow_null=True, help_text="Null for a deleted account.")
    is_bot = BotField()
    points = serializers.FloatField()
    days = serializers.ListField(
        child=serializers.FloatField(), help_text="For each of the season's days. 0 if not played."
    )
    dropped = serializers.ListField(
        child=serializers.IntegerField(),
        help_text="The indexes of the days played that are not among the best, and do not count.",
    )


class SeasonSerializer(SeasonSummarySerializer):
    days = SeasonDaySerializer(many=True)
    table = SeasonLineSerializer(many=True)
