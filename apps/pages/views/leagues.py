"""Starting, joining and running a private league."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from apps.accounts import invitations
from apps.accounts.forms import NameForm
from apps.accounts.models import User
from apps.core.refusals import Forbidden, Malformed, NotFound, Refusal
from apps.leagues import members, newcomers
from apps.leagues.models import League
from apps.pages.forms import LeagueForm
from apps.pages.requests import SignedInRequest


def league_button(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """A press after a sign-out leads through signing in, and comes back as a GET."""

    @wraps(view)
    def on_post(request: HttpRequest, id: UUID, **route: Any) -> HttpResponse:
        if request.method == "POST":
            return view(request, id, **route)
        League.objects.find(id, request.user.pk)
        messages.warning(
            request, _("Nothing was changed. If you meant to, press the button again.")
        )
        return redirect("pages:league", id)

    return login_required(on_post)


def index(request: HttpRequest) -> HttpResponse:
    form = LeagueForm(request.POST or None)
    if form.is_valid():
        if not request.user.is_authenticated:
            return redirect_to_login(request.path)
        try:
            return redirect(
                "pages:league", members.create_league(request.user, **form.cleaned_data).pk
            )
        except (Malformed, Forbidden) as refusal:
            form.add_error("name", str(refusal))
    # Counted before the filter, which would leave only the player's own membership to count.
    leagues = League.objects.annotate(size=Count("memberships", distinct=True)).of(request.user.pk)
    return render(
        request, "leagues/index.html", {"leagues": leagues.order_by("name"), "form": form}
    )


def join(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST joins, so that opening a link, or an app's preview of it, changes nothing."""
    invited = League.objects.inviting(token)
    if League.objects.of(request.user.pk).contains(invited):
        return redirect("pages:league", invited.pk)
    form = NameForm(request)
    if request.method == "POST" and request.user.is_anonymous:
        if "username" not in request.POST:
            return redirect_to_login(request.path)
        form.sign_up()
    if request.method != "POST" or not request.user.is_authenticated:
        newcomers.remember_link(request, invited)
        context = {"league": invited, "may_sign_up": invitations.may_sign_up(request), "form": form}
        return render(request, "leagues/join.html", context, status=form.status)
    try:
        members.join(request.user, token)
    except Refusal as refusal:
        if not form.is_bound:
            raise
        # Only a redirect carries the new account's session to a second press.
        messages.warning(request, str(refusal))
        return redirect(request.path)
    messages.success(request, _("You have joined %(league)s.") % {"league": invited})
    return redirect("pages:league", invited.pk)


@league_button
def leave(request: SignedInRequest, id: UUID) -> HttpResponse:
    found = League.objects.find(id, request.user.pk)
    members.leave(request.user, found)
    messages.success(request, _("You have left %(league)s.") % {"league": found})
    return redirect("pages:leagues")


@league_button
def remove(request: SignedInRequest, id: UUID, name: str) -> HttpResponse:
    found, member = League.objects.find(id, request.user.pk), User.objects.named(name)
    if member == request.user or not found.memberships.filter(user=member).exists():
        raise NotFound(_("The league has no other member of that name."))
    members.remove_member(request.user, found, member)
    done = _("%(player)s is out of the league. Earlier links no longer work.")
    messages.success(request, done % {"player": member})
    return redirect("pages:league", id)


@league_button
def renew(request: SignedInRequest, id: UUID) -> HttpResponse:
    members.renew_invitation(request.user, League.objects.find(id, request.user.pk))
    messages.success(request, _("The league has a new link. Earlier ones no longer work."))
    return redirect("pages:league", id)


@league_button
def revoke(request: SignedInRequest, id: UUID) -> HttpResponse:
    members.revoke_invitation(request.user, League.objects.find(id, request.user.pk))
    messages.success(request, _("The link is revoked. Nobody can join until you make another."))
    return redirect("pages:league", id)
