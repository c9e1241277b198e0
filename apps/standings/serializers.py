from typing import Any

from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers

from apps.accounts.api import BotField
from apps.deal_pool.models import Choice
from apps.games.game import Fields
from apps.games.registry import GAMES
from apps.play.modes import modes_where


@extend_schema_serializer(component_name="Record")
class TotalSerializer(serializers.Serializer[Any]):
    played = serializers.IntegerField()
    won = serializers.IntegerField()
    win_percent = serializers.FloatField(allow_null=True)
    average_score = serializers.FloatField(allow_null=True)
    best_score = serializers.IntegerField(allow_null=True)
    current_run = serializers.IntegerField()
    longest_run = serializers.IntegerField()


@extend_schema_serializer(component_name="Statistics")
class StatisticsSerializer(TotalSerializer):
    current_streak = serializers.IntegerField()
    longest_streak = serializers.IntegerField()

    def get_fields(self) -> Fields:
        modes = modes_where(lambda rules: rules.in_statistics)
        return super().get_fields() | {
            scope: TotalSerializer() for scope in [*modes, *Choice.values]
        }


class StatisticsByGameSerializer(serializers.Serializer[Any]):
    """A game that the site has switched off is left out."""

    def get_fields(self) -> Fields:
        return {game: StatisticsSerializer(required=False) for game in GAMES}


class EntrySerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField(help_text="Equal results share one.")
    player = serializers.CharField()
    is_bot = BotField()
    score = serializers.IntegerField()
    moves = serializers.IntegerField()
    won = serializers.BooleanField()
    attempt = serializers.UUIDField(allow_null=True, help_text="Null until sealed.")


class BoardSerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField(help_text="Rises with every change.")
    total = serializers.IntegerField()
    entries = EntrySerializer(many=True)
    voided = serializers.BooleanField(help_text="The challenge was voided, so the board is empty.")
    replaced = serializers.BooleanField(help_text="Another daily has taken this voided one's day.")
    spread = serializers.DictField(
        child=serializers.IntegerField(),
        required=False,
        help_text="How many results are in each band of scores, by its lowest. Not for a league.",
    )
    me = EntrySerializer(allow_null=True)


class NextDailySerializer(serializers.Serializer[Any]):
    game = serializers.CharField()
    title = serializers.CharField(help_text="The game's name.")
    number = serializers.IntegerField(allow_null=True)
    path = serializers.CharField(help_text="The address of its table.")
    under_way = serializers.BooleanField()


class SummarySerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField(allow_null=True)
    total = serializers.IntegerField(allow_null=True)
    percentile = serializers.IntegerField(
        allow_null=True, help_text="The share of the other players who did worse."
    )
    exclusion = serializers.CharField(
        allow_null=True, help_text="Why the attempt does not count in full, for people to read."
    )
    best_score = serializers.IntegerField(allow_null=True)
    new_best = serializers.BooleanField(help_text="False for a first game, and for a tie.")
    streak = serializers.IntegerField(allow_null=True)
    share = serializers.CharField(help_text="Text to pass on. Its last line has an address.")
    review_locked = serializers.BooleanField(
        help_text="True while the cards are secret. The coach does not wait for that."
    )
    par = serializers.IntegerField(
        allow_null=True, help_text="The best possible score in a ranked attempt's challenge."
    )
    fair_score = serializers.IntegerField(
        allow_null=True, help_text="The expert bot's score there."
    )
    next_daily = NextDailySerializer(
        allow_null=True, help_text="One of today's dailies that the caller has not finished."
    )
    next_deal_in = serializers.IntegerField(help_text="Seconds until the next dailies open.")
