from typing import Any
from uuid import UUID

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from apps.challenges import announcements, dailies
from apps.challenges.models import Challenge, Difficulty
from apps.core.refusals import (
    NotFound,
)
from apps.core.web.schema import documented


class ChallengeSerializer(serializers.ModelSerializer[Challenge]):
    title = serializers.CharField(source="display_title", read_only=True)
    number = serializers.IntegerField(
        allow_null=True, help_text="A daily's day, counted from the site's first. Null otherwise."
    )
    commitment = serializers.CharField(help_text="Hex SHA-256 of `<seed>:<deck>`.")
    state = serializers.ChoiceField(["open", "closing", "sealed"])
    seals_at = serializers.DateTimeField(help_text="When attempts under way end.")
    difficulty = serializers.ChoiceField(Difficulty.values, allow_blank=True)
    voided = serializers.BooleanField()
    seed = serializers.CharField(required=False, help_text="Only once sealed.")
    deck = serializers.CharField(required=False, help_text="Only once sealed.")

    class Meta:
        model = Challenge
        fields = (
            *("id", "game", "kind", "day", "number", "title", "description"),
            *("opens_at", "closes_at", "seals_at", "state", "commitment", "seed", "deck"),
            *("winnable", "difficulty", "known", "voided", "void_reason"),
        )
        read_only_fields = fields

    def to_representation(self, challenge: Challenge) -> dict[str, Any]:
        document = super().to_representation(challenge)
        if document["state"] != "sealed":
            del document["seed"], document["deck"]
        return document


class AnnouncementSerializer(serializers.Serializer[Any]):
    title = serializers.CharField()
    opens_at = serializers.DateTimeField()


class Today(APIView):
    @documented("listOpenChallenges", {200: ChallengeSerializer(many=True)})
    def get(self, request: Request) -> Response:
        """The open challenges, dailies first."""
        return Response(ChallengeSerializer(dailies.open_challenges(), many=True).data)


class Announced(APIView):
    @documented("listAnnouncedSpecials", {200: AnnouncementSerializer(many=True)})
    def get(self, request: Request) -> Response:
        """The title and opening time of the next specials that staff have announced."""
        return Response(AnnouncementSerializer(announcements.announced(), many=True).data)


class ChallengeDetail(APIView):
    @documented("getChallenge", {200: ChallengeSerializer}, NotFound)
    def get(self, request: Request, id: UUID) -> Response:
        """One challenge. Once it is sealed, with its seed and deck."""
        return Response(ChallengeSerializer(Challenge.objects.find(id)).data)
