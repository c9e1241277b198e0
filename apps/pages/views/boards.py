"""The leaderboards that span challenges."""

from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from apps.challenges import dailies
from apps.games.registry import GAMES
from apps.pages.months import Month, month_param
from apps.pages.query_params import page_param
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


def index(request: HttpRequest) -> HttpResponse:
    month = month_param(request)
    is_complete = site_boards.catch_up(month.first)
    games = {
        game: [_shown(request, board, 1, LEADERS) for board in _boards(game, month)]
        for game in settings.GAMES
    }
    context = {"games": games, "month": month, "is_complete": is_complete}
    context["challenges"] = dailies.open_challenges()
    return render(request, "boards/index.html", context)


def board(request: HttpRequest, game: str, slug: str) -> HttpResponse:
    month = month_param(request)
    found = next((board for board in _boards(game, month) if board.slug == slug), None)
    if found is None or game not in settings.GAMES:
        raise Http404
    is_complete = site_boards.catch_up(month.first)
    page = page_param(request, range(found.source.total()), PAGE_SIZE)
    context = {"game": game, "month": month, "page": page, "is_complete": is_complete}
    return render(request, "boards/board.html", context | _shown(request, found, page.number))


def _boards(game: str, month: Month) -> list[NamedBoard]:
    monthly = site_boards.month_totals(game, month.first)
    boards = [
        NamedBoard("month", f"{month.first:%B %Y}", "Daily scores, added up", "Total", monthly),
        NamedBoard(
            "best",
            "Best scores",
            "One ranked game, all time",
            "Best",
            site_boards.best_scores(game),
        ),
    ]
    if GAMES[game].has_win_rate_board:
        rule = f"From {site_boards.MIN_GAMES_FOR_WIN_RATE} ranked games"
        boards.append(
            NamedBoard("wins", "Winning percentage", rule, "Won", site_boards.win_rates(game))
        )
    return boards


def _shown(
    request: HttpRequest, board: NamedBoard, page: int, size: int = PAGE_SIZE
) -> dict[str, Any]:
    """The player's own row comes apart, unless it is among the others."""
    rows, mine = board.source.rows(page, size), board.source.row_of(request.user.pk)
    return {"board": board, "rows": rows, "mine": None if mine in rows else mine}
