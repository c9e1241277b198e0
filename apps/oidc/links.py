"""A link that signs in once. Only the command line makes one, so it needs no provider."""

from datetime import timedelta

from allauth.account.adapter import get_adapter
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from apps.accounts.models import User
from apps.core import clock
from apps.core.refusals import Forbidden

LIFETIME = timedelta(hours=24)


def path_for(user: User) -> str:
    return reverse("sign_in_link", args=[signing.dumps(_standing(user), salt=__name__)])


def sign_in(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST uses the link up, so that a chat's preview of it does not."""
    spent = Forbidden(_("This link has expired or been used. Ask for a new one."))
    try:
        standing = signing.loads(token, salt=__name__, max_age=LIFETIME)
    except signing.BadSignature:
        raise spent from None
    user = User.objects.filter(pk=standing[0], is_active=True).first()
    if not user or _standing(user) != standing:
        raise spent
    if request.method != "POST":
        return render(request, "oidc/link.html", {"player": user})
    adapter = get_adapter(request)
    if request.user.is_authenticated and request.user != user:
        adapter.logout(request)
    unused = User.objects.filter(pk=user.pk, last_login=user.last_login)
    if not unused.update(last_login=clock.now()):
        raise spent
    adapter.login(request, user)
    return redirect("pages:account")


def _standing(user: User) -> list[int | str]:
    """Any sign-in or suspension changes it."""
    return [user.pk, user.last_login.isoformat() if user.last_login else "", user.times_reinstated]
