from typing import Any

from rest_framework import serializers

from apps.accounts.api import BotField
from apps.deal_pool.models import Strength
from apps.play.serializers import AttemptSerializer, GameField, ViewSerializer
from apps.races.models import (
    DEFAULT_MINUTES,
    DEFAULT_ROUNDS,
    MAX_MINUTES,
    MAX_ROUNDS,
    MAX_TITLE,
    State,
)


class RaceSettingsSerializer(serializers.Serializer[Any]):
    game = GameField(required=False)
    title = serializers.CharField(
        required=False, allow_blank=True, help_text=f"At most {MAX_TITLE} characters."
    )
    rounds = serializers.IntegerField(
        min_value=1, max_value=MAX_ROUNDS, required=False, help_text=f"{DEFAULT_ROUNDS} at first."
    )
    minutes = serializers.IntegerField(
        min_value=1,
        max_value=MAX_MINUTES,
        required=False,
        help_text=f"For each round. {DEFAULT_MINUTES} at first.",
    )
    starts_at = serializers.DateTimeField(
        required=False, allow_null=True, help_text="Null: when the host says."
    )
    listed = serializers.BooleanField(required=False, help_text="Shown on the home page.")
    league = serializers.UUIDField(
        required=False, allow_null=True, help_text="Keeps the race to one of the host's leagues."
    )
    allows_watching = serializers.BooleanField(
        required=False, help_text="Whoever has finished a round may see the others' cards."
    )
    host_plays = serializers.BooleanField(
        required=False, help_text="False: the host only runs the race. True at first."
    )
    bots = serializers.ListField(
        child=serializers.ChoiceField(Strength.values),
        required=False,
        help_text="One bot of each strength that is named.",
    )


class NewRaceSerializer(RaceSettingsSerializer):
    game = GameField()


class RemovalSerializer(serializers.Serializer[Any]):
    player = serializers.CharField(help_text="A name from `players`.")


# The rest only describe documents for the schema. Those are built by hand, for speed.


class RacerSerializer(serializers.Serializer[Any]):
    player = serializers.CharField()
    score = serializers.IntegerField(help_text="In the current or last round.")
    cards_left = serializers.IntegerField(help_text="How many must still go for a win.")
    done = serializers.BooleanField(help_text="Their game in that round has ended.")
    points = serializers.FloatField(help_text="Placing points, over the rounds that have ended.")
    rank = serializers.IntegerField(help_text="By `points`. Equal totals share a rank.")
    bot = serializers.ChoiceField(Strength.values, allow_null=True)
    is_bot = BotField()
    left = serializers.BooleanField()


class RaceHeadingSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    game = GameField()
    title = serializers.CharField(allow_blank=True)
    state = serializers.ChoiceField(State.values)
    round = serializers.IntegerField(help_text="The current or last round; 0 in the lobby.")
    rounds = serializers.IntegerField()
    minutes = serializers.IntegerField()
    ends_at = serializers.DateTimeField(
        allow_null=True, help_text="When the present state ends. In a lobby, its set time."
    )
    host = serializers.CharField(allow_null=True, help_text="Null while everyone has left.")
    host_plays = serializers.BooleanField(help_text="If not, the host is none of its players.")
    listed = serializers.BooleanField()
    league = serializers.UUIDField(allow_null=True)
    allows_watching = serializers.BooleanField()


class ListedRaceSerializer(RaceHeadingSerializer):
    player_count = serializers.IntegerField(help_text="How many are in it, bots included.")
    joined = serializers.BooleanField(help_text="The caller is one of them, or its host.")


class SharedRaceSerializer(RaceHeadingSerializer):
    version = serializers.IntegerField(help_text="Rises with every change, in uneven steps.")
    host_away = serializers.BooleanField(help_text="Any racer may take over as host.")
    waiting_for_deals = serializers.BooleanField(
        help_text="Its set time has come, and it starts as soon as its deals are ready."
    )
    commitment = serializers.CharField(allow_null=True, help_text="Of the current or last round.")
    rematch = serializers.UUIDField(allow_null=True)
    players = RacerSerializer(many=True, help_text="By rank, then by who joined first.")


class RaceSerializer(SharedRaceSerializer):
    attempt = serializers.UUIDField(allow_null=True, help_text="The caller's, in a running round.")


class WatchedSerializer(serializers.Serializer[Any]):
    player = serializers.CharField()
    view = ViewSerializer()


class RaceMessageSerializer(SharedRaceSerializer):
    """What `/ws/races/{id}/` sends."""

    deal = AttemptSerializer(required=False, help_text="In a racer's first message of a round.")
    watched = WatchedSerializer(required=False)


class RoundResultSerializer(serializers.Serializer[Any]):
    player = serializers.CharField()
    bot = serializers.ChoiceField(Strength.values, allow_null=True)
    is_bot = BotField()
    score = serializers.IntegerField()
    moves = serializers.IntegerField()
    won = serializers.BooleanField()
    rank = serializers.IntegerField()
    points = serializers.FloatField()
    attempt = serializers.UUIDField()


class RoundSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    commitment = serializers.CharField()
    seed = serializers.CharField()
    deck = serializers.CharField()
    results = RoundResultSerializer(many=True, help_text="Best first. Only those who made a move.")
