"""The leaderboards that span challenges."""

from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from apps.challenges import dailies
from apps.games.game import Game
from apps.games.registry import GAMES, offered_games
from apps.pages.current_deals import seconds_until_change, todays_dailies
from apps.pages.months import Month, month_param
from apps.pages.query_params import page_param
from apps.pages.templatetags.dates import date_as
from apps.standings import site_boards
from apps.standings.boards import PAGE_SIZE

LEADERS = 5


@dataclass(frozen=True)
class NamedBoard:
    slug: str
    title: str
    rule: str
    figure: str
    source: site_boards.SiteBoard
    in_percent: bool = False


def index(request: HttpRequest) -> HttpResponse:
    month = month_param(request)
    is_complete = site_boards.catch_up(month.first)
    games = [
        (game, [_excerpt(request, board, 1, LEADERS) for board in _boards(game, month)])
        for game in offered_games()
    ]
    challenges = dailies.open_challenges()
    context = {
        "games": games,
        "month": month,
        "is_complete": is_complete,
        "challenges": challenges,
        "todays": todays_dailies(challenges).values(),
        "changes_in": seconds_until_change(challenges, is_complete=is_complete),
    }
    return render(request, "boards/index.html", context)


def board(request: HttpRequest, game: str, slug: str) -> HttpResponse:
    month = month_param(request)
    found = find_board(game, slug, month)
    is_complete = site_boards.catch_up(month.first)
    page = page_param(request, range(found.source.total()), PAGE_SIZE)
    context = {"game": GAMES[game], "month": month, "page": page, "is_complete": is_complete}
    return render(request, "boards/board.html", context | _excerpt(request, found, page.number))


def find_board(game: str, slug: str, month: Month) -> NamedBoard:
    for board in _boards(GAMES[game], month) if game in settings.GAMES else []:
        if board.slug == slug:
            return board
    raise Http404


def _boards(game: Game, month: Month) -> list[NamedBoard]:
    monthly = NamedBoard(
        slug="month",
        title=date_as(month.first, "month"),
        rule=_("Daily scores, added up"),
        figure=_("Total"),
        source=site_boards.month_totals(game.id, month.first),
    )
    best = NamedBoard(
        slug="best",
        title=_("Best scores"),
        rule=_("One ranked game, all time"),
        figure=pgettext("score", "Best"),
        source=site_boards.best_scores(game.id),
    )
    return [monthly, best, _win_rates(game)] if game.has_win_rate_board else [monthly, best]


def _win_rates(game: Game) -> NamedBoard:
    least = site_boards.MIN_GAMES_FOR_WIN_RATE
    rule = ngettext("From %(count)d ranked game", "From %(count)d ranked games", least)
    return NamedBoard(
        slug="wins",
        title=_("Winning percentage"),
        rule=rule % {"count": least},
        figure=pgettext("share of games", "Won"),
        source=site_boards.win_rates(game.id),
        in_percent=True,
    )


def _excerpt(
    request: HttpRequest, board: NamedBoard, page: int, size: int = PAGE_SIZE
) -> dict[str, Any]:
    """The player's own row comes apart, unless it is among the others."""
    rows, mine = board.source.rows(page, size), board.source.row_of(request.user.pk)
    return {"board": board, "rows": rows, "mine": None if mine in rows else mine}
