from typing import Any
from uuid import UUID

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from apps.accounts.api import BotField
from apps.challenges.models import Challenge
from apps.core.refusals import Malformed, NotFound
from apps.core.web.paging import PageSerializer, page_of
from apps.core.web.schema import documented
from apps.leagues.boards import board_document, leagues_of, month_rows
from apps.leagues.models import League
from apps.standings.months_api import Month, MonthSerializer, WhichMonthSerializer
from apps.standings.serializers import BoardSerializer


class LeagueSummarySerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    name = serializers.CharField()


class MemberSerializer(serializers.Serializer[Any]):
    player = serializers.CharField(source="user.username")
    is_bot = BotField(source="user.is_bot")
    joined_at = serializers.DateTimeField()


class LeagueSerializer(LeagueSummarySerializer):
    """It has no invitation link, since a token that only reads must not let anyone in."""

    owner = serializers.CharField(source="owner.username")
    members = MemberSerializer(many=True, source="memberships", help_text="In order of joining.")


class Leagues(APIView):
    @documented(
        "listLeagues", {200: LeagueSummarySerializer(many=True)}, Malformed, query=PageSerializer
    )
    def get(self, request: Request) -> Response:
        """The caller's leagues, by name. They all fit on the first page."""
        leagues = leagues_of(request.user.pk)[page_of(request)]
        return Response([{"id": pk, "name": name} for pk, name in leagues])


class LeagueDetail(APIView):
    @documented("getLeague", {200: LeagueSerializer}, NotFound)
    def get(self, request: Request, league_id: UUID) -> Response:
        """One of the caller's leagues, with its members."""
        leagues = League.objects.select_related("owner").prefetch_related("memberships__user")
        return Response(LeagueSerializer(leagues.find(league_id, request.user.pk)).data)


class LeagueMonth(APIView):
    @documented(
        "getLeagueMonth", {200: MonthSerializer}, Malformed, NotFound, query=WhichMonthSerializer
    )
    def get(self, request: Request, league_id: UUID, game: str) -> Response:
        """A month's totals among the members of one of the caller's leagues, 50 to a page."""
        league, month = League.objects.find(league_id, request.user.pk), Month(request, game)
        rows = month_rows(league, game, month.first)
        me = next((row for row in rows if row.player == request.user.get_username()), None)
        return month.reply(len(rows), rows[page_of(request)], me)


class LeagueBoard(APIView):
    @documented("getLeagueBoard", {200: BoardSerializer}, NotFound)
    def get(self, request: Request, league_id: UUID, id: UUID) -> Response:
        """A challenge's board among the members of one of the caller's leagues, on one page."""
        league = League.objects.find(league_id, request.user.pk)
        board = board_document(league, Challenge.objects.find(id))
        name = request.user.get_username()
        me = next((entry for entry in board["entries"] if entry["player"] == name), None)
        return Response(board | {"me": me})
