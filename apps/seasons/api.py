from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from apps.core.refusals import Malformed, NotFound
from apps.core.web.paging import PageSerializer, page_of
from apps.core.web.schema import documented
from apps.leagues.models import League
from apps.seasons import documents, ending
from apps.seasons.champions import crowns_of
from apps.seasons.serializers import SeasonSerializer, SeasonSummarySerializer


class Seasons(APIView):
    @documented(
        "listSeasons",
        {200: SeasonSummarySerializer(many=True)},
        Malformed,
        NotFound,
        query=PageSerializer,
    )
    def get(self, request: Request, league_id: UUID) -> Response:
        """The seasons of one of the caller's leagues, the latest first, 50 to a page."""
        league = League.objects.find(league_id, request.user.pk)
        ending.unfinished_seasons(league)
        crowns = crowns_of(league.seasons.reverse()[page_of(request)])
        return Response([documents.summary(crown) for crown in crowns])


class SeasonDetail(APIView):
    @documented("getSeason", {200: SeasonSerializer}, NotFound)
    def get(self, request: Request, league_id: UUID, id: UUID) -> Response:
        """A season's table, with each day's points. It is live until the season has finished."""
        league = League.objects.find(league_id, request.user.pk)
        [crown] = crowns_of([ending.find(league, id)])
        return Response(documents.in_full(crown))
