from typing import cast
from uuid import UUID

from django.http import HttpResponse
from django.utils.translation import gettext as _
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from apps.accounts.models import User
from apps.accounts.players import player_of
from apps.core import limits
from apps.core.refusals import Closed, Forbidden, Malformed, NotFound, RateLimited, Stale
from apps.core.web.api import validated
from apps.core.web.paging import PageSerializer, page_of
from apps.core.web.schema import documented
from apps.leagues.models import League
from apps.races import hosting, joining, listings, progress
from apps.races.documents import list_documents, race_document
from apps.races.ended_rounds import rounds_text
from apps.races.models import Race
from apps.races.options import Settings as Chosen
from apps.races.serializers import (
    ListedRaceSerializer,
    NewRaceSerializer,
    RaceSerializer,
    RaceSettingsSerializer,
    RemovalSerializer,
    RoundSerializer,
)

MOST_LISTED = 50
_ANY_CHANGE = Forbidden, NotFound, RateLimited


class Races(APIView):
    @documented(
        "listRaces", {200: ListedRaceSerializer(many=True)}, Malformed, query=PageSerializer
    )
    def get(self, request: Request) -> Response:
        """The caller's races, newest first, 50 to a page. The first page adds the listed ones."""
        user_id, page = request.user.pk, page_of(request)
        own = list(listings.of_player(user_id)[page]) if user_id else []
        listed = listings.listed()[:MOST_LISTED] if page.start == 0 else ()
        others = [race for race in listed if race not in own]
        return Response(list_documents(own + others, user_id))

    @documented(
        "createRace", {201: RaceSerializer}, Malformed, *_ANY_CHANGE, body=NewRaceSerializer
    )
    def post(self, request: Request) -> Response:
        """Opens a lobby, with the caller in it as host."""
        user, chosen = _racer(request), validated(NewRaceSerializer(data=request.data))
        race = hosting.create_race(user, address=player_of(request).address, **chosen)
        return _reply(request, race, status.HTTP_201_CREATED)


class LeagueRaces(APIView):
    @documented(
        "listLeagueRaces",
        {200: ListedRaceSerializer(many=True)},
        *(Malformed, NotFound),
        query=PageSerializer,
    )
    def get(self, request: Request, league_id: UUID) -> Response:
        """The races kept to one of the caller's leagues, newest first, 50 to a page."""
        races = listings.ever_of_league(League.objects.find(league_id, request.user.pk))
        return Response(list_documents(list(races[page_of(request)]), request.user.pk))


class RaceDetail(APIView):
    @documented("getRace", {200: RaceSerializer}, NotFound)
    def get(self, request: Request, id: UUID) -> Response:
        """A race, for whoever has its id or, if it is kept to a league, for its members."""
        return Response(race_document(_read(request, id), request.user.pk))


class Rounds(APIView):
    @documented("listRounds", {200: RoundSerializer(many=True)}, NotFound)
    def get(self, request: Request, id: UUID) -> HttpResponse:
        """The rounds that have ended, with their cards and results."""
        text = rounds_text(_read(request, id))
        return HttpResponse(text, content_type="application/json")


class Join(APIView):
    @documented("joinRace", {200: RaceSerializer}, Closed, *_ANY_CHANGE)
    def post(self, request: Request, id: UUID) -> Response:
        """Joins a race, at any time until its last round ends. Joining twice changes nothing."""
        return _reply(request, joining.join(_racer(request, id), id))


class Leave(APIView):
    @documented("leaveRace", {200: RaceSerializer}, *_ANY_CHANGE)
    def post(self, request: Request, id: UUID) -> Response:
        """Leaves a race. The caller keeps their points, and may join again."""
        return _reply(request, joining.leave(_racer(request, id), id))


class Start(APIView):
    @documented("startRace", {200: RaceSerializer}, Stale, *_ANY_CHANGE)
    def post(self, request: Request, id: UUID) -> Response:
        """For the host: begins the countdown. While too few deals are ready, the answer is 503."""
        return _reply(request, hosting.start(_racer(request, id), id, player_of(request).address))


class Settings(APIView):
    @documented(
        "changeRace",
        {200: RaceSerializer},
        *(Malformed, Closed, *_ANY_CHANGE),
        body=RaceSettingsSerializer,
    )
    def post(self, request: Request, id: UUID) -> Response:
        """For the host, in the lobby: changes the settings that are sent, and keeps the others."""
        user = _racer(request, id)
        chosen = cast(Chosen, validated(RaceSettingsSerializer(data=request.data)))
        return _reply(
            request, hosting.change_settings(user, id, chosen, player_of(request).address)
        )


class Remove(APIView):
    @documented(
        "removeRacer",
        {200: RaceSerializer},
        *(Malformed, Closed, *_ANY_CHANGE),
        body=RemovalSerializer,
    )
    def post(self, request: Request, id: UUID) -> Response:
        """For the host: takes a player out of the race and its standings, for good."""
        user, name = _racer(request, id), validated(RemovalSerializer(data=request.data))["player"]
        return _reply(request, hosting.remove(user, id, name))


class Host(APIView):
    @documented("takeOverRace", {200: RaceSerializer}, Stale, *_ANY_CHANGE)
    def post(self, request: Request, id: UUID) -> Response:
        """Makes the caller the host, if they are in the race and `host_away` is true."""
        return _reply(request, hosting.take_over(_racer(request, id), id))


class Rematch(APIView):
    @documented("rematchRace", {200: RaceSerializer, 201: RaceSerializer}, Stale, *_ANY_CHANGE)
    def post(self, request: Request, id: UUID) -> Response:
        """For the host of a finished race: opens the lobby that follows it, or returns that."""
        race, is_new = hosting.rematch(_racer(request, id), id)
        return _reply(request, race, status.HTTP_201_CREATED if is_new else status.HTTP_200_OK)


def _read(request: Request, race_id: UUID) -> Race:
    return progress.current(race_id, request.user.pk, is_present=not player_of(request).reads_only)


def _racer(request: Request, race_id: UUID | None = None) -> User:
    """An outsider learns nothing from the other refusals, not even that the race exists."""
    if race_id:
        Race.objects.find(race_id, request.user.pk)
    if not isinstance(request.user, User):
        raise Forbidden(_("Sign in to race."))
    limits.RACE_CHANGES.spend(str(request.user.pk))
    return request.user


def _reply(request: Request, race: Race, code: int = status.HTTP_200_OK) -> Response:
    return Response(race_document(progress.advance(race), request.user.pk), code)
