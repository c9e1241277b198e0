"""One challenge: its board, and how its scores are spread."""

from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from apps.accounts.players import player_of
from apps.challenges.models import Challenge
from apps.core import clock
from apps.games.registry import GAMES
from apps.pages import plots
from apps.pages.current_deals import seconds_until_change
from apps.pages.query_params import page_param
from apps.play import lookup
from apps.standings.boards import PAGE_SIZE, Leaderboard
from apps.standings.replacements import dailies_beside, replaces


def challenge(request: HttpRequest, id: UUID) -> HttpResponse:
    found, player = Challenge.objects.find(id), player_of(request)
    attempt = lookup.ranked(player, id)
    board = Leaderboard(found)
    place = board.place_of(player.user_id)
    jumped = request.GET.get("page") == "me"
    if jumped:
        page = Paginator(range(board.total), PAGE_SIZE).get_page(board.page_of(player.user_id))
    else:
        page = page_param(request, range(board.total), PAGE_SIZE)
    game, my_score = GAMES[found.game], place.score if place else None
    beside = dailies_beside(found)
    is_past_daily = found.day and found.day < clock.today()
    context = {
        "challenge": found,
        "game": game,
        "replaced": [daily for daily in beside if replaces(found, daily)],
        "replacements": [daily for daily in beside if replaces(daily, found)],
        "is_past_daily": is_past_daily,
        "is_late": is_past_daily and not attempt and found.state != "open",
        "changes_in": seconds_until_change([found], is_complete=board.is_complete),
        "attempt": attempt,
        "place": place,
        "is_complete": board.is_complete,
        "page": page,
        "entries": board.entries(page.number),
        # A live board redraws its rows, which would lose the one jumped to.
        "live": page.number == 1 and not jumped,
        "bars": plots.histogram(game, board.spread(), my_score),
    }
    return render(request, "challenge/page.html", context)
