from typing import Any
from uuid import UUID

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from apps.accounts.players import player_of
from apps.core.refusals import Finished, Forbidden, IllegalMove, Malformed, NotFound, RateLimited
from apps.core.web.api import validated
from apps.core.web.schema import documented
from apps.play import lookup
from apps.play.serializers import ExactText
from apps.play.throttle import throttle_replay
from apps.puzzles import answers


class PuzzleAnswerSerializer(serializers.Serializer[Any]):
    at = serializers.IntegerField(help_text="As in one of the coach's `key_moves`.")
    move = ExactText(allow_null=True, help_text="Null asks to be shown, which counts as a miss.")


class PuzzleVerdictSerializer(serializers.Serializer[Any]):
    move = serializers.CharField(
        allow_null=True, help_text="The answer that counts, which may be an earlier one."
    )
    solved = serializers.BooleanField()
    returns_at = serializers.DateTimeField(
        allow_null=True, help_text="When a missed puzzle can be answered again."
    )
    played = serializers.CharField(help_text="The move that was made in the game.")
    better = serializers.CharField()
    why = serializers.CharField(help_text="Why `better` was better, in the reader's language.")
    cost = serializers.FloatField(help_text="Of `played`, in the game's own unit.")
    cost_text = serializers.CharField(help_text="`cost` with its unit, in the reader's language.")


class PuzzleAnswer(APIView):
    @documented(
        "answerPuzzle",
        {200: PuzzleVerdictSerializer},
        *(Malformed, Forbidden, NotFound, Finished, IllegalMove, RateLimited),
        body=PuzzleAnswerSerializer,
    )
    def post(self, request: Request, id: UUID) -> Response:
        """Tries another move in place of one of the caller's mistakes. A resend changes nothing."""
        attempt = lookup.owned(throttle_replay(player_of(request)), id)
        sent = validated(PuzzleAnswerSerializer(data=request.data))
        return Response(answers.answer(attempt, sent["at"], sent["move"]))
