from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from apps.accounts.models import User
from apps.challenges.models import Challenge
from apps.core.api import validated
from apps.core.refusals import (
    Malformed,
    NotFound,
)
from apps.core.schema import documented
from apps.standings import boards
from apps.standings.models import Scope
from apps.standings.serializers import (
    BoardSerializer,
    PageSerializer,
    RecordSerializer,
    StatisticsByGameSerializer,
)
from apps.standings.statistics import records_of
from apps.standings.streaks import streaks_of


class Leaderboard(APIView):
    @documented("getBoard", {200: BoardSerializer}, Malformed, NotFound, query=PageSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """Fifty places of a challenge's board, and the caller's own."""
        board = boards.Leaderboard(Challenge.objects.find(id))
        page = validated(PageSerializer(data=request.query_params))["page"]
        placing = board.placing(request.user.pk)
        return Response(board.document(page) | {"me": placing and placing.entry})


class PlayerStats(APIView):
    @documented("getStatistics", {200: StatisticsByGameSerializer}, NotFound)
    def get(self, request: Request, name: str) -> Response:
        """A player's statistics over finished ranked and free games, keyed by game."""
        user = User.objects.named(name)
        stats, by_game = {}, records_of(user.pk)
        for game, streak in streaks_of(user.pk, by_game).items():
            records = by_game[game]
            stats[game] = {
                **RecordSerializer(records[Scope.ALL]).data,
                "current_streak": streak.current,
                "longest_streak": streak.longest,
                "ranked": RecordSerializer(records[Scope.RANKED]).data,
                "free": RecordSerializer(records[Scope.FREE]).data,
            }
        return Response(stats)
