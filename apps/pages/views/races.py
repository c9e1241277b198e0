"""Finding a race, and making one."""

from django import forms
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from apps.accounts import quick
from apps.accounts.forms import NameForm
from apps.accounts.models import User
from apps.accounts.players import player_of
from apps.core.refusals import Forbidden, Malformed, NotFound, RateLimited, Refusal
from apps.deal_pool.models import Strength
from apps.games.registry import offered_games
from apps.leagues.models import League
from apps.pages.query_params import page_param, query_param
from apps.pages.race_forms import RaceForm, pressed
from apps.races import hosting, listings, progress
from apps.races.models import Race
from apps.races.options import Options

RACES_ON_A_PAGE = 15
MOST_CURRENT = 10


def index(request: HttpRequest) -> HttpResponse:
    name_form = NameForm(request) if quick.is_offered(request) else None
    if request.method == "POST":
        game, chosen = pressed(request.POST.get("race", ""))
        if not (name_form or request.user.is_authenticated):
            return redirect_to_login(request.path)
        if host := _host(request, name_form):
            return _open_or_explain(request, host, game, chosen)
    user_id = request.user.pk
    own = listings.of_player(user_id) if user_id else Race.objects.none()
    advanced = map(progress.advance, own.open()[:MOST_CURRENT])
    current = [race for race in advanced if not race.finished]
    earlier = own.exclude(pk__in=[race.pk for race in current])
    shows_own = bool(user_id) and _shows_own(request)
    context = {
        "name_form": name_form,
        "games": offered_games(),
        "strengths": Strength.choices,
        "current": current,
        "shows_own": shows_own,
        "page": page_param(request, earlier if shows_own else listings.listed(), RACES_ON_A_PAGE),
    }
    return render(request, "races/index.html", context, status=_status(name_form))


def new(request: HttpRequest) -> HttpResponse:
    name_form = NameForm(request) if quick.is_offered(request) else None
    fault = _("In this address, “%(name)s” must be a league’s id.")
    league_id = query_param(request, "league", forms.UUIDField(), fault)
    if not request.user.is_authenticated and (league_id or not name_form):
        return redirect_to_login(request.get_full_path())
    if league_id and request.method != "POST":
        League.objects.find(league_id, request.user.pk)
    form = RaceForm(
        request.POST if request.method == "POST" else None,
        leagues=list(League.objects.of(request.user.pk).order_by("name")),
        initial={"game": offered_games()[0].id, "audience": league_id},
    )
    if form.is_valid() and (host := _host(request, name_form)):
        if name_form:  # Their new session must go out with a redirect.
            return _open_or_explain(request, host, *form.chosen())
        try:
            return _open(request, host, *form.chosen())
        except (Forbidden, Malformed, NotFound, RateLimited) as refusal:
            form.add_error(None, str(refusal))
    context = {"form": form, "name_form": name_form}
    return render(request, "races/new.html", context, status=_status(name_form))


def _shows_own(request: HttpRequest) -> bool:
    """Unasked, the page opens on the listed races if there are any."""
    fault = _("In this address, “%(name)s” must be “listed” or “yours”.")
    lists = forms.ChoiceField(choices=[("listed", ""), ("yours", "")])
    asked = query_param(request, "show", lists, fault)
    return bool(asked == "yours") if asked else not listings.listed().exists()


def _host(request: HttpRequest, name_form: NameForm | None) -> User | None:
    if request.user.is_authenticated:
        return request.user
    return name_form.sign_up() if name_form else None


def _open(request: HttpRequest, host: User, game: str, chosen: Options) -> HttpResponse:
    race = hosting.create_race(host, game, address=player_of(request).address, **chosen)
    return redirect("pages:race", race.pk)


def _open_or_explain(request: HttpRequest, host: User, game: str, chosen: Options) -> HttpResponse:
    try:
        return _open(request, host, game, chosen)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("pages:races")


def _status(name_form: NameForm | None) -> int:
    return name_form.status if name_form else 200
