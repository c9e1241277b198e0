from uuid import UUID

from django.utils.translation import gettext as _
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from apps.accounts.models import User
from apps.accounts.players import player_of
from apps.challenges.models import Challenge
from apps.core.refusals import (
    Forbidden,
    Malformed,
    NotFound,
)
from apps.core.web.api import validated
from apps.core.web.links import public_url
from apps.core.web.paging import PageSerializer
from apps.core.web.schema import documented
from apps.play import lookup
from apps.standings import boards
from apps.standings.models import ALL_MODES
from apps.standings.serializers import (
    BoardSerializer,
    StatisticsByGameSerializer,
    SummarySerializer,
    TotalSerializer,
)
from apps.standings.statistics import totals_of
from apps.standings.streaks import streaks_of
from apps.standings.summaries import summary_of


class Leaderboard(APIView):
    @documented("getBoard", {200: BoardSerializer}, Malformed, NotFound, query=PageSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """Fifty places of a challenge's board, and the caller's own."""
        board = boards.Leaderboard(Challenge.objects.find(id))
        page = validated(PageSerializer(data=request.query_params))["page"]
        place = board.place_of(request.user.pk)
        return Response(
            board.document(page) | {"me": place and boards.as_sent(board.entry_at(place))}
        )


class PlayerStats(APIView):
    @documented("getStatistics", {200: StatisticsByGameSerializer}, NotFound)
    def get(self, request: Request, name: str) -> Response:
        """A player's statistics over finished ranked and free games, keyed by game."""
        user = User.objects.named(name)
        stats, by_game = {}, totals_of(user.pk)
        for game, streak in streaks_of(user.pk, by_game).items():
            by_scope = {name: TotalSerializer(total).data for name, total in by_game[game].items()}
            stats[game] = {
                **by_scope.pop(ALL_MODES),
                "current_streak": streak.current,
                "longest_streak": streak.longest,
                **by_scope,
            }
        return Response(stats)


class Summary(APIView):
    @documented("getSummary", {200: SummarySerializer}, Forbidden, NotFound)
    def get(self, request: Request, id: UUID) -> Response:
        """How one of the caller's ended attempts placed, and a text to share."""
        player = player_of(request)
        attempt = lookup.owned(player, id)
        if not attempt.over:
            raise Forbidden(_("An attempt has a summary once it has ended."))
        return Response(summary_of(player, attempt, public_url(request, "/").rstrip("/")))
