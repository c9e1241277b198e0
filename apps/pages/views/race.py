"""The page of one race, from its lobby to its podium."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from apps.accounts import invitations, quick
from apps.accounts.forms import NameForm
from apps.accounts.models import User
from apps.accounts.players import player_of
from apps.core import clock
from apps.core.refusals import Refusal
from apps.core.web.links import public_url
from apps.deal_pool.models import Strength
from apps.games.registry import GAMES, offered_game_choices
from apps.leagues.models import League
from apps.pages.views.table import RULES_OF_THE_TABLE
from apps.play import lookup
from apps.play.modes import Mode
from apps.play.replies import attempt_document
from apps.races import joining, progress
from apps.races.documents import race_document
from apps.races.models import MAX_MINUTES, MAX_RACERS, MAX_ROUNDS, MAX_TITLE, Race


def race(request: HttpRequest, id: UUID) -> HttpResponse:
    """Only a POST joins, so that opening a link, or an app's preview of it, changes nothing."""
    found, form = progress.current(id, request.user.pk), NameForm(request)
    if request.method == "POST":
        if request.user.is_authenticated:
            return _join(request, request.user, found)
        # A button that was pressed after a sign-out brings no name.
        if not (quick.is_offered(request) and "username" in request.POST):
            return redirect_to_login(request.path)
        if user := form.sign_up():
            return _join(request, user, found)
    context = {
        "race": found,
        "game": GAMES[found.game],
        "mode": Mode.RACE,
        "form": form,
        "may_sign_up": invitations.may_sign_up(request),
        "strengths": Strength.choices,
        "link": public_url(request, request.path),
        "games": offered_game_choices(),
        "longest_title": MAX_TITLE,
        "most_rounds": MAX_ROUNDS,
        "most_minutes": MAX_MINUTES,
        "setup": _setup(request, found),
    }
    return render(request, "race/page.html", context, status=form.status)


def _join(request: HttpRequest, user: User, race: Race) -> HttpResponse:
    """Even a refusal ends in a redirect, which carries a new account's session."""
    try:
        joining.join(user, race.pk)
    except Refusal as refusal:
        messages.warning(request, str(refusal))
    return redirect("pages:race", race.pk)


def _setup(request: HttpRequest, race: Race) -> dict[str, Any]:
    user_id, game = request.user.pk, GAMES[race.game]
    document = race_document(race, user_id)
    if attempt_id := document["attempt"]:
        document["deal"] = attempt_document(lookup.readable(player_of(request), attempt_id))
    leagues = League.objects.of(user_id).order_by("name") if user_id else []
    return {
        "race": document,
        "rules": {name: getattr(Mode.RACE.rules, name) for name in RULES_OF_THE_TABLE},
        "strong_score": game.strong_score,
        "ranks_by_moves": game.ranks_by_moves,
        "most_racers": MAX_RACERS,
        "removed": joining.was_removed(race, user_id),
        "leagues": {str(league.pk): league.name for league in leagues},
        "now": clock.now().isoformat(),
    }
