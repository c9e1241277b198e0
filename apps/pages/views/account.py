"""The parts of an account's life that allauth does not cover."""

from allauth.account.forms import ReauthenticateForm
from allauth.account.models import EmailAddress
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from apps.accounts.players import player_of
from apps.core import limits
from apps.pages.requests import SignedInRequest
from apps.personal_data import deletion
from apps.personal_data.downloads import export_games
from apps.play.starts import needs_verified_email

FILE_NAMES = {"games": "daily-summit-games.jsonl", "secret": "daily-summit-secret-games.jsonl"}


@login_required
def account(request: HttpRequest) -> HttpResponse:
    context = {
        "addresses": EmailAddress.objects.filter(user=request.user).order_by("-primary", "email"),
        "needs_email": needs_verified_email(player_of(request)),
    }
    return render(request, "account/overview.html", context)


@login_required
def export(request: SignedInRequest, kind: str) -> StreamingHttpResponse:
    if kind not in FILE_NAMES:
        raise Http404
    limits.EXPORTS.spend(player_of(request).key)
    lines = export_games(request.user, secret=kind == "secret")
    headers = {"Content-Disposition": content_disposition_header(True, FILE_NAMES[kind])}
    return StreamingHttpResponse(lines, content_type="application/jsonl", headers=headers)


@login_required
def delete(request: SignedInRequest) -> HttpResponse:
    # allauth's form, so that guessing here is throttled like guessing at sign-in.
    form = ReauthenticateForm(request.POST or None, user=request.user)
    if not form.is_valid():
        return render(request, "account/delete.html", {"form": form})
    deletion.delete_account(request.user)
    auth.logout(request)
    messages.success(request, _("Your account and its games have been deleted."))
    return redirect("pages:home")
