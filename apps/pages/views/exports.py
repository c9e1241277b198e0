"""Standings as text or CSV. Each view finds its table as the table's own page does."""

from contextlib import ExitStack
from datetime import timedelta
from tempfile import SpooledTemporaryFile
from uuid import UUID

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation.trans_real import parse_accept_lang_header

from apps.accounts.players import player_of
from apps.challenges.models import Challenge
from apps.core import clock, limits
from apps.core.web.links import public_url
from apps.exports import spreadsheet, tables
from apps.exports.shape import Table
from apps.exports.text import standings_text
from apps.games.registry import GAMES
from apps.leagues.models import League
from apps.pages.months import Month, month_param
from apps.pages.requests import SignedInRequest
from apps.pages.views.boards import find_board
from apps.races import progress
from apps.seasons import ending
from apps.standings import site_boards

# A smaller table costs no more than a page, so it is not counted as a download.
LARGE_TABLE = 1_000
BYTES_IN_MEMORY = 256 * 1024


def challenge(request: HttpRequest, id: UUID, kind: str) -> HttpResponseBase:
    return _reply(request, tables.of_challenge(Challenge.objects.find(id)), kind)


def board(request: HttpRequest, game: str, slug: str, kind: str) -> HttpResponseBase:
    month = month_param(request)
    found, is_final = find_board(game, slug, month), _catch_up(month)
    path = reverse("pages:board", args=[game, slug])
    table = tables.of_site_board(
        GAMES[game],
        found.source,
        title=found.title,
        heading=found.figure,
        path=f"{path}?month={month.first:%Y-%m}" if slug == "month" else path,
        is_final=is_final and slug == "month",
        in_percent=found.in_percent,
    )
    return _reply(request, table, kind)


@login_required
def league_challenge(
    request: SignedInRequest, id: UUID, challenge_id: UUID, kind: str
) -> HttpResponseBase:
    league = League.objects.find(id, request.user.pk)
    return _reply(request, tables.of_challenge(Challenge.objects.find(challenge_id), league), kind)


@login_required
def league_month(request: SignedInRequest, id: UUID, game: str, kind: str) -> HttpResponseBase:
    league, month = League.objects.find(id, request.user.pk), month_param(request)
    if game not in settings.GAMES:
        raise Http404
    table = tables.of_league_month(league, GAMES[game], month.first, is_final=_catch_up(month))
    return _reply(request, table, kind)


def race(request: HttpRequest, id: UUID, kind: str) -> HttpResponseBase:
    return _reply(request, tables.of_race(progress.current(id, request.user.pk)), kind)


@login_required
def season(request: SignedInRequest, id: UUID, season_id: UUID, kind: str) -> HttpResponseBase:
    found = ending.find(League.objects.find(id, request.user.pk), season_id)
    return _reply(request, tables.of_season(found), kind)


def _catch_up(month: Month) -> bool:
    """True if the month is over, and all its games are counted."""
    is_complete = site_boards.catch_up(month.first)
    last = Challenge.objects.visible().filter(day=month.end - timedelta(days=1))
    return is_complete and month.end <= clock.today() and all(daily.sealed for daily in last)


def _reply(request: HttpRequest, table: Table, kind: str) -> HttpResponseBase:
    if kind == "txt":
        text = standings_text(table, public_url(request, "/").removesuffix("/"))
        return HttpResponse(text, content_type="text/plain; charset=utf-8")
    if table.total > LARGE_TABLE:
        limits.EXPORTS.spend(str(request.user.pk or player_of(request).address))
    # Written whole before it is sent, so that no cursor waits for a slow reader.
    with ExitStack() as unless_sent:
        file = unless_sent.enter_context(SpooledTemporaryFile(BYTES_IN_MEMORY))
        spreadsheet.write_csv(table, spreadsheet.marks_for(_language_of_device(request)), file)
        unless_sent.pop_all()
    file.seek(0)
    name = spreadsheet.file_name(table)
    return FileResponse(
        file, as_attachment=True, filename=name, content_type="text/csv; charset=utf-8"
    )


def _language_of_device(request: HttpRequest) -> str:
    """A spreadsheet follows its device, whichever language the site is read in."""
    wanted = parse_accept_lang_header(request.headers.get("Accept-Language", ""))
    return next((language for language, _ in wanted if language != "*"), get_language())
