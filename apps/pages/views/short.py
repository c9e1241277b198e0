"""Where a daily's short address leads."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from apps.challenges import dailies, numbers


def daily(request: HttpRequest, game: str, number: int) -> HttpResponse:
    dailies.open_challenges()  # Deals today's, if nothing has yet.
    found = numbers.numbered(game, number)
    if found is None:
        raise Http404
    can_start = found.state == "open" and not found.voided
    return redirect("pages:challenge_play" if can_start else "pages:challenge", found.pk)
