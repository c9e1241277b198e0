"""A league's seasons."""

from dataclasses import asdict, fields
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from apps.challenges.dailies import recent_challenges
from apps.core import clock
from apps.core.refusals import Closed, Forbidden
from apps.leagues.boards import version_of
from apps.leagues.members import check_owner
from apps.leagues.models import League
from apps.pages.current_deals import seconds_until_change
from apps.pages.query_params import page_param
from apps.pages.requests import SignedInRequest
from apps.pages.season_form import SeasonForm
from apps.pages.seasons import Chances, calendar_of, losses_of, previews
from apps.seasons import champions, ending, planning
from apps.seasons.dailies import fates
from apps.seasons.models import Season
from apps.seasons.tables import table_of

CROWNS_PER_PAGE = 25
DAYS_PER_PAGE = 14


@login_required
def index(request: SignedInRequest, id: UUID) -> HttpResponse:
    league = League.objects.find(id, request.user.pk)
    unfinished = previews(league, request.user)
    page = page_param(request, league.seasons.finished(), CROWNS_PER_PAGE)
    context = {
        "seasons": {"unfinished": unfinished, "crowns": champions.crowns_of(page)},
        "page": page,
        "has_room": len(unfinished) < planning.MAX_UNFINISHED,
        "most": planning.MAX_UNFINISHED,
    }
    return render(request, "seasons/index.html", _live(league) | context)


@login_required
def season(request: SignedInRequest, id: UUID, season_id: UUID) -> HttpResponse:
    league = League.objects.find(id, request.user.pk)
    # First, since it deals today's dailies if they are missing.
    live = _live(league)
    found = ending.find(league, season_id)
    [crown], dailies, today = champions.crowns_of([found]), fates(found), clock.today()
    if request.user.pk in crown.user_ids:
        champions.note_told(found, request.user.pk)
    # The latest day comes first, so that a phone shows it beside the total.
    so_far = range(sum(day <= today for day in found.days))[::-1]
    page = page_param(request, so_far, DAYS_PER_PAGE)
    table = table_of(found) if so_far else []
    is_owner = league.owner_id == request.user.pk
    context = {
        "season": found,
        "crown": crown,
        "table": table,
        "page": page,
        "days": [found.days[index] for index in page],
        "calendar": calendar_of(found, dailies),
        "chances": Chances(found, dailies),
        "losses": losses_of(found, dailies),
        "can_call_off": is_owner and planning.can_be_called_off(found, table),
        "today": today,
    }
    return render(request, "seasons/season.html", live | context)


@login_required
def new(request: SignedInRequest, id: UUID) -> HttpResponse:
    league = League.objects.find(id, request.user.pk)
    check_owner(request.user, league)
    if request.method != "POST":
        ending.unfinished_seasons(league)
        planning.check_room(league)
    return _form(request, league, planning.suggested_plan(league), None)


@login_required
def edit(request: SignedInRequest, id: UUID, season_id: UUID) -> HttpResponse:
    league = League.objects.find(id, request.user.pk)
    found = Season.objects.find(league, season_id)
    check_owner(request.user, league)
    try:
        planning.check_changeable(found)
    except Closed as refusal:
        messages.warning(request, str(refusal))
        return redirect("pages:season", id, season_id)
    choices = {field.name: getattr(found, field.name) for field in fields(planning.Plan)}
    return _form(request, league, planning.Plan(**choices), found)


@login_required
def call_off(request: SignedInRequest, id: UUID, season_id: UUID) -> HttpResponse:
    league = League.objects.find(id, request.user.pk)
    found = Season.objects.find(league, season_id)
    # A press after a sign-out leads through signing in, and comes back as a GET.
    if request.method != "POST":
        messages.warning(
            request, _("Nothing was changed. If you meant to, press the button again.")
        )
        return redirect("pages:season", id, season_id)
    planning.call_off(request.user, league, season_id)
    messages.success(request, _("%(season)s is called off.") % {"season": found})
    return redirect("pages:seasons", id)


def _form(
    request: SignedInRequest, league: League, shown: planning.Plan, edited: Season | None
) -> HttpResponse:
    form = SeasonForm(request.POST or None, initial=asdict(shown))
    context: dict[str, Any] = {"league": league, "form": form, "season": edited}
    context |= {"most_days": planning.MAX_DAYS, "most_seasons": planning.MAX_UNFINISHED}
    try:
        if form.is_valid() and "back" not in request.POST:
            plan = planning.checked(form.plan())
            # It would be fixed at once, so the owner reads it over first.
            if plan.first_day == clock.today() and "start" not in request.POST:
                context["proposed"] = Season(**asdict(plan))
                return render(request, "seasons/confirm.html", context)
            return redirect("pages:season", league.pk, _save(request, league, plan, edited))
    except planning.BadChoice as fault:
        form.add_error(fault.field, str(fault))
    except (Closed, Forbidden) as refusal:
        form.add_error(None, str(refusal))
    return render(request, "seasons/form.html", context)


def _save(
    request: SignedInRequest, league: League, plan: planning.Plan, edited: Season | None
) -> UUID:
    if edited is None:
        return planning.create_season(request.user, league, plan).pk
    planning.change_season(request.user, league, edited.pk, plan)
    messages.success(request, _("Your changes are saved."))
    return edited.pk


def _live(league: League) -> dict[str, Any]:
    """The socket of any of the league's boards says when its version has risen."""
    recent = recent_challenges()
    heard = max(recent, key=lambda challenge: challenge.opens_at, default=None)
    return {
        "league": league,
        "heard": heard,
        "version": heard and version_of(league, heard),
        "changes_in": seconds_until_change(recent),
    }
