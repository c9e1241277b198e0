"""Monthly tables in the API."""

from datetime import date
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from apps.accounts.api import BotField
from apps.core import clock
from apps.core.refusals import Malformed, NotFound
from apps.core.web.api import validated
from apps.core.web.paging import PAGE_SIZE, PageSerializer, page_of
from apps.core.web.schema import documented
from apps.standings import site_boards
from apps.standings.site_boards import Row


class WhichMonthSerializer(PageSerializer):
    month = serializers.RegexField(
        r"^[12][0-9]{3}-(0?[1-9]|1[0-2])$",
        required=False,
        error_messages={"invalid": gettext_lazy("Write a month like 2027-01.")},
        help_text="`2027-01`. The default is the present one.",
    )


class MonthEntrySerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField(help_text="Equal totals share one.")
    player = serializers.CharField()
    is_bot = BotField()
    score = serializers.IntegerField(source="value", help_text="The month's total.")
    played = serializers.IntegerField()


class MonthSerializer(serializers.Serializer[Any]):
    game = serializers.CharField()
    month = serializers.CharField()
    complete = serializers.BooleanField(help_text="False while ended games are being counted.")
    total = serializers.IntegerField(help_text="How many players it lists.")
    entries = MonthEntrySerializer(many=True)
    me = MonthEntrySerializer(allow_null=True)


class Month:
    """The one that a request asks for, brought up to date."""

    def __init__(self, request: Request, game: str) -> None:
        if game not in settings.GAMES:
            raise NotFound(_("There is no such game."))
        wanted = validated(WhichMonthSerializer(data=request.query_params))
        year, month = map(int, wanted.get("month", f"{clock.today():%Y-%m}").split("-"))
        self.game, self.first, self.page = game, date(year, month, 1), wanted["page"]
        self.is_complete = site_boards.catch_up(self.first)

    def reply(self, total: int, entries: list[Row], me: Row | None) -> Response:
        heading = {"game": self.game, "month": f"{self.first:%Y-%m}", "complete": self.is_complete}
        table = heading | {"total": total, "entries": entries, "me": me}
        return Response(MonthSerializer(table).data)


class SiteMonth(APIView):
    @documented("getMonth", {200: MonthSerializer}, Malformed, NotFound, query=WhichMonthSerializer)
    def get(self, request: Request, game: str) -> Response:
        """Fifty places of a game's monthly table, and the caller's own."""
        month = Month(request, game)
        board = site_boards.month_totals(game, month.first)
        total = board.total()
        entries = board.rows(month.page, PAGE_SIZE) if page_of(request).start < total else []
        return month.reply(total, entries, board.row_of(request.user.pk))
