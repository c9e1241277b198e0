from typing import Any
from uuid import UUID

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from apps.accounts.players import player_of
from apps.core.links import public_url
from apps.core.refusals import (
    Forbidden,
    NotFound,
)
from apps.core.schema import documented
from apps.operations.summaries import summary_of
from apps.play import lookup


class SummarySerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField(allow_null=True)
    total = serializers.IntegerField(allow_null=True)
    percentile = serializers.IntegerField(
        allow_null=True, help_text="The share of the other players who did worse."
    )
    best_score = serializers.IntegerField(allow_null=True)
    new_best = serializers.BooleanField()
    streak = serializers.IntegerField(allow_null=True)
    share = serializers.CharField()


class Summary(APIView):
    @documented("getSummary", {200: SummarySerializer}, Forbidden, NotFound)
    def get(self, request: Request, id: UUID) -> Response:
        """How one of the caller's ended attempts placed, and a text to share."""
        player = player_of(request)
        attempt = lookup.owned(player, id)
        if not attempt.over:
            raise Forbidden("An attempt has a summary once it has ended.")
        return Response(summary_of(player, attempt, public_url(request, "/").rstrip("/")))
