from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from apps.challenges.models import Challenge
from apps.core.refusals import (
    NotFound,
)
from apps.core.web.schema import documented
from apps.leagues.boards import board_document
from apps.leagues.models import League
from apps.standings.serializers import BoardSerializer


class LeagueBoard(APIView):
    @documented("getLeagueBoard", {200: BoardSerializer}, NotFound)
    def get(self, request: Request, league_id: UUID, id: UUID) -> Response:
        """A challenge's board among the members of one of the caller's leagues, on one page."""
        league = League.objects.find(league_id, request.user.pk)
        board = board_document(league, Challenge.objects.find(id))
        name = request.user.get_username()
        me = next((entry for entry in board["entries"] if entry["player"] == name), None)
        return Response(board | {"me": me})
