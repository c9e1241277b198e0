"""Where the addresses in a shared result lead."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from apps.challenges import dailies, numbers
from apps.games.registry import GAMES
from apps.pages.target import target_text
from apps.play import starts
from apps.play.throttle import throttle_new_deal
from apps.standings import targets


def daily(request: HttpRequest, game: str, number: int) -> HttpResponse:
    dailies.open_challenges()  # Deals today's, if nothing has yet.
    found = numbers.numbered(game, number)
    if found is None:
        raise Http404
    can_start = found.state == "open" and not found.voided
    return redirect("pages:challenge_play" if can_start else "pages:challenge", found.pk)


def deal(request: HttpRequest, code: str) -> HttpResponse:
    """Only its button starts practice, since chats and crawlers open links."""
    target = targets.with_code(code)
    if request.method == "POST":
        attempt = starts.practise_deal(throttle_new_deal(request), target)
        return redirect("pages:attempt", attempt.pk)
    game = GAMES[target.game]
    context = {
        "game": game,
        "path": targets.path_of(target),
        "result": target_text(target),
        "player": target.user and target.user.username,
        "view": game.rules.deal(target.cards).view(),
    }
    return render(request, "deal/page.html", context)
