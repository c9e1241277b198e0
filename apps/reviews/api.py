from contextlib import suppress
from datetime import datetime
from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from apps.accounts.players import player_of
from apps.challenges.models import Challenge
from apps.core.refusals import (
    Finished,
    Forbidden,
    Malformed,
    NotFound,
    RateLimited,
    TooLarge,
)
from apps.core.web.api import validated
from apps.core.web.schema import documented
from apps.play import lookup
from apps.play.throttle import throttle_replay
from apps.reviews import analysis_requests, explanations, replays
from apps.reviews.serializers import (
    HintSerializer,
    HintSourceSerializer,
    LineSerializer,
    ReplaySerializer,
    ReviewSerializer,
)


class Review(APIView):
    only_reads = True

    @documented("askForReview", {200: ReviewSerializer}, Forbidden, NotFound, RateLimited)
    def post(self, request: Request, id: UUID) -> Response:
        """Asks for an ended attempt's review and coach. Repeat the request until they are ready."""
        player = player_of(request)
        attempt = lookup.readable(player, id)
        challenge = attempt.challenge
        unlocks_at: datetime | None
        if challenge and attempt.over and attempt.hides_cards_from_owner:
            state, review, unlocks_at = "locked", None, challenge.seals_at
            marks = {"par": challenge.par, "fair_score": challenge.fair_score}
        elif attempt.over and attempt.waits_for_others:
            state, review, unlocks_at = "locked", None, attempt.deadline
            marks = {"par": None, "fair_score": None}
        else:
            review, unlocks_at = analysis_requests.ask_for_review(player, attempt), None
            state = "ready" if review else "pending"
            marks = {mark: (review or {}).get(mark) for mark in ("par", "fair_score")}
        # A pending review brings the coach with it.
        coach = analysis_requests.coach_of(player, attempt, ask=state != "pending")
        return Response(
            {
                "state": state,
                "unlocks_at": unlocks_at,
                **marks,
                "review": review,
                "coach": explanations.coaching(attempt.game, coach.answer),
                "coach_pending": coach.pending,
            }
        )


class Hint(APIView):
    @documented(
        "askForHint",
        {200: HintSerializer},
        *(Malformed, Forbidden, NotFound, Finished, RateLimited),
        body=HintSourceSerializer,
    )
    def post(self, request: Request, id: UUID) -> Response:
        """Asks for the best move in a practice attempt. Repeat the request until it is ready."""
        player = player_of(request)
        attempt = lookup.owned(player, id)
        body = {}
        with suppress(Malformed, TooLarge):  # Released clients may send any body.
            body = request.data
        if validated(HintSourceSerializer(data=body))["source"] == "coach":
            advice = analysis_requests.ask_for_advice(player, attempt)
            hint = explanations.hint(attempt.game, advice)
        else:
            hint = analysis_requests.ask_for_hint(player, attempt)
        return Response({"state": "ready" if hint else "pending", "seq": attempt.seq, "hint": hint})


class AttemptReplay(APIView):
    @documented(
        "getReplay",
        {200: ReplaySerializer},
        *(Malformed, Forbidden, NotFound, RateLimited),
        query=LineSerializer,
    )
    def get(self, request: Request, id: UUID) -> Response:
        """The moves that stand, or the best line, with the view before and after each."""
        attempt = lookup.readable(throttle_replay(player_of(request)), id)
        if validated(LineSerializer(data=request.query_params))["line"] == "best":
            return Response(replays.best_line_of_attempt(attempt))
        return Response(replays.played_line(attempt))


class ChallengeReplay(APIView):
    @documented("getBestLine", {200: ReplaySerializer}, Forbidden, NotFound, RateLimited)
    def get(self, request: Request, id: UUID) -> Response:
        """A sealed challenge's best line."""
        throttle_replay(player_of(request))
        return Response(replays.best_line_of_challenge(Challenge.objects.find(id)))
