"""The parts of an account's life that allauth does not cover."""

from collections.abc import Callable, Iterator

from allauth.account.forms import ReauthenticateForm
from allauth.account.models import EmailAddress
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from apps.accounts import ways_in
from apps.accounts.forms import ConfirmNameForm
from apps.accounts.models import User
from apps.accounts.players import player_of
from apps.core import limits
from apps.pages.requests import SignedInRequest
from apps.personal_data import deletion
from apps.personal_data.downloads import export_everything, export_games
from apps.play.starts import needs_verified_email

# By the name in the address: the file's name, and what writes it.
DOWNLOADS: dict[str, tuple[str, Callable[[User], Iterator[str]]]] = {
    "everything": ("daily-summit.json", export_everything),
    "games": ("daily-summit-games.jsonl", lambda user: export_games(user, secret=False)),
    "secret": ("daily-summit-secret-games.jsonl", lambda user: export_games(user, secret=True)),
}


@login_required
def account(request: HttpRequest) -> HttpResponse:
    context = {
        "addresses": EmailAddress.objects.filter(user=request.user).order_by("-primary", "email"),
        "needs_email": needs_verified_email(player_of(request)),
    }
    return render(request, "account/overview.html", context)


@login_required
def export(request: SignedInRequest, kind: str) -> StreamingHttpResponse:
    if kind not in DOWNLOADS:
        raise Http404
    limits.EXPORTS.spend(player_of(request).key)
    name, write = DOWNLOADS[kind]
    return StreamingHttpResponse(
        write(request.user),
        content_type=f"application/{name.rpartition('.')[2]}",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


@login_required
def delete(request: SignedInRequest) -> HttpResponse:
    # allauth's form, so that guessing a password here is throttled like guessing at sign-in.
    confirmation = ReauthenticateForm if ways_in.has_password(request.user) else ConfirmNameForm
    form = confirmation(request.POST or None, user=request.user)
    if not form.is_valid():
        return render(request, "account/delete.html", {"form": form})
    deletion.delete_account(request.user)
    auth.logout(request)
    messages.success(request, _("Your account and its games have been deleted."))
    return redirect("pages:home")
