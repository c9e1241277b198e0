from contextlib import suppress
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from apps.accounts.players import Player, player_of
from apps.core.refusals import (
    Closed,
    Finished,
    Forbidden,
    IllegalMove,
    Malformed,
    NotFound,
    RateLimited,
    Refusal,
    Stale,
)
from apps.core.web.api import refusal_response, validated
from apps.core.web.schema import documented
from apps.play import endings, lookup, starts
from apps.play.choices import ANY
from apps.play.models import Attempt
from apps.play.replies import attempt_document, reply_to_moves
from apps.play.serializers import (
    AttemptSerializer,
    BatchSerializer,
    MoveRefusalSerializer,
    NewAttemptSerializer,
    ResignationSerializer,
)
from apps.play.throttle import throttle_new_deal, throttle_replay


class RankedAttempt(APIView):
    @documented(
        "startRanked", {200: AttemptSerializer, 201: AttemptSerializer}, Forbidden, NotFound, Closed
    )
    def post(self, request: Request, id: UUID) -> Response:
        """Starts the caller's one ranked attempt at a challenge, or returns it."""
        return _started(*starts.start_ranked(player_of(request), id))


class Attempts(APIView):
    @documented(
        "startAttempt",
        {200: AttemptSerializer, 201: AttemptSerializer},
        *(Malformed, Forbidden, NotFound, IllegalMove, RateLimited),
        body=NewAttemptSerializer,
    )
    def post(self, request: Request) -> Response:
        """Starts a free deal from `game`, or practice from a `seed`, `challenge` or `attempt`."""
        wanted = validated(NewAttemptSerializer(data=request.data))
        player = throttle_new_deal(request)
        choice = None if (deal := wanted.pop("deal", ANY)) == ANY else deal
        if "replaces" in wanted and wanted.keys() - {"replaces", "replaces_seq"} == {"game"}:
            return _started(*starts.replace_free(player, **wanted, choice=choice))
        if choice and "game" in wanted:
            return _started(*starts.start_chosen(player, wanted["game"], choice))
        return _started(_start(player, wanted), is_new=True)


class AttemptDetail(APIView):
    @documented("getAttempt", {200: AttemptSerializer}, NotFound, RateLimited)
    def get(self, request: Request, id: UUID) -> Response:
        """One of the caller's attempts, or a public one."""
        attempt = lookup.readable(player_of(request), id)
        if attempt.over:
            throttle_replay(player_of(request))
        return Response(attempt_document(attempt))


class Moves(APIView):
    @documented(
        "makeMoves",
        {200: AttemptSerializer},
        *(Malformed, Forbidden, NotFound, Finished, Stale, IllegalMove, RateLimited),
        refused_with=MoveRefusalSerializer,
        body=BatchSerializer,
    )
    def post(self, request: Request, id: UUID) -> Response:
        """Applies a batch of moves, whole or not at all. Sending it again changes nothing."""
        player = player_of(request)
        reply = reply_to_moves(player, lookup.owned(player, id), request.body)
        if reply.refusal:
            return refusal_response(reply.refusal, attempt=attempt_document(reply.attempt))
        return Response(reply.document())


class Resign(APIView):
    @documented(
        "resign",
        {200: AttemptSerializer},
        *(Forbidden, NotFound, Stale, RateLimited),
        body=ResignationSerializer,
    )
    def post(self, request: Request, id: UUID) -> Response:
        """Ends an attempt as lost, at its score. An ended one is left as it is."""
        attempt = lookup.owned(player_of(request), id)
        if attempt.over:
            throttle_replay(player_of(request))
        elif _seq_seen(request) in (None, attempt.seq):
            attempt = endings.resign(attempt.pk)
        else:
            raise Stale(_("This game was continued somewhere else, so it has not been resigned."))
        return Response(attempt_document(attempt))


def _seq_seen(request: Request) -> int | None:
    """Resigning needs no body, so one that cannot be read is ignored."""
    with suppress(Refusal):
        return validated(ResignationSerializer(data=request.data)).get("seq")
    return None


def _started(attempt: Attempt, is_new: bool) -> Response:
    code = status.HTTP_201_CREATED if is_new else status.HTTP_200_OK
    return Response(attempt_document(attempt), code)


def _start(player: Player, wanted: dict[str, Any]) -> Attempt:
    moves = wanted.pop("moves", [])
    match wanted:
        case {"challenge": challenge_id}:
            return starts.practise_challenge(player, challenge_id, moves)
        case {"attempt": attempt_id}:
            return starts.practise_attempt(player, attempt_id, moves)
        case {"game": game, "seed": seed}:
            return starts.practise_seed(player, game, seed, moves)
        case {"game": game} if not moves:
            return starts.start_free(player, game)
        case {"game": _}:
            raise Malformed(_('Only practice can start with "moves".'))
    raise Malformed(_('Send a "game", a "challenge" or an "attempt".'))
