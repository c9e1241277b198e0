from datetime import date
from typing import Any
from uuid import UUID

from django.db.models import F
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from apps.challenges import announcements, dailies
from apps.challenges.models import Challenge, Difficulty
from apps.core import clock
from apps.core.refusals import Malformed, NotFound
from apps.core.web import days
from apps.core.web.api import validated
from apps.core.web.paging import PageSerializer, page_of
from apps.core.web.schema import documented
from apps.games.registry import GAMES

DAYS_AGO = {"today": 0, "yesterday": 1}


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


class DayField(serializers.CharField):
    def to_internal_value(self, data: Any) -> Any:
        typed = super().to_internal_value(data).lower()
        if typed in DAYS_AGO:
            return clock.today() - dailies.DAY * DAYS_AGO[typed]
        return days.DayField().clean(typed)


class ChallengeFilterSerializer(PageSerializer):
    day = DayField(
        required=False, help_text="`2027-01-31`, `today` or `yesterday`, in the site's time zone."
    )
    game = serializers.ChoiceField(list(GAMES), required=False)


class Challenges(APIView):
    @documented(
        "listChallenges",
        {200: ChallengeSerializer(many=True)},
        Malformed,
        query=ChallengeFilterSerializer,
    )
    def get(self, request: Request) -> Response:
        """The challenges that have opened, the latest to close first, 50 to a page.

        With `day`: that day's dailies, then the specials that opened on it, then any voided ones.
        """
        wanted = validated(ChallengeFilterSerializer(data=request.query_params))
        day, found = wanted.get("day"), Challenge.objects.visible()
        if day in (None, clock.today()):
            dailies.open_challenges()  # It deals any that are missing.
        if day is None:
            found = found.order_by("-closes_at", "kind", "game", "pk")
        elif date.min < day < date.max:
            found = found.of_day(day)
            found = found.order_by(F("voided_at").asc(nulls_first=True), *found.query.order_by)
        else:
            found = found.none()
        if "game" in wanted:
            found = found.filter(game=wanted["game"])
        return Response(ChallengeSerializer(found[page_of(request)], many=True).data)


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
