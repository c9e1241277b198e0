"""The leaderboards that span challenges."""

from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from apps.challenges import dailies
from apps.engine.sunflower import Sunflower
from apps.pages.asked import asked_page
from apps.pages.months import Month, asked_month
from apps.standings import tables
from apps.standings.boards import PAGE_SIZE

LEADERS = 5


@dataclass(frozen=True)
class Board:
    slug: str
    title: str
    rule: str
    figure: str
    table: tables.Table


def index(request: HttpRequest) -> HttpResponse:
    month = asked_month(request)
    is_complete = tables.catch_up(month.first)
    games = {
        game: [_shown(request, board, 1, LEADERS) for board in _boards(game, month)]
        for game in settings.GAMES
    }
    context = {"games": games, "month": month, "is_complete": is_complete}
    context["challenges"] = dailies.open_challenges()
    return render(request, "boards/index.html", context)


def board(request: HttpRequest, game: str, slug: str) -> HttpResponse:
    month = asked_month(request)
    found = next((board for board in _boards(game, month) if board.slug == slug), None)
    if found is None or game not in settings.GAMES:
        raise Http404
    is_complete = tables.catch_up(month.first)
    page = asked_page(request, range(found.table.total()), PAGE_SIZE)
    context = {"game": game, "month": month, "page": page, "is_complete": is_complete}
    return render(request, "boards/board.html", context | _shown(request, found, page.number))


def _boards(game: str, month: Month) -> list[Board]:
    monthly = tables.month_totals(game, month.first)
    boards = [
        Board("month", f"{month.first:%B %Y}", "Daily scores, added up", "Total", monthly),
        Board("best", "Best scores", "One ranked game, all time", "Best", tables.best_scores(game)),
    ]
    if game == Sunflower.game:
        rule = f"From {tables.MIN_GAMES_FOR_WIN_RATE} ranked games"
        boards.append(
            Board("wins", "Winning percentage", rule, "Won", tables.sunflower_win_rates())
        )
    return boards


def _shown(request: HttpRequest, board: Board, page: int, size: int = PAGE_SIZE) -> dict[str, Any]:
    """The player's own row comes apart, unless it is among the others."""
    rows, mine = board.table.rows(page, size), board.table.row_of(request.user.pk)
    return {"board": board, "rows": rows, "mine": None if mine in rows else mine}
