import logging
from collections.abc import Callable
from functools import wraps

from allauth.account.utils import get_next_redirect_url, perform_login
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_GET, require_POST

from apps.accounts import ways_in
from apps.accounts.models import User
from apps.accounts.players import player_of
from apps.core.limits import MINUTE, Rate
from apps.core.refusals import Forbidden
from apps.oidc import identities, newcomers
from apps.oidc.claims import Claims
from apps.oidc.failures import Expired, Failure
from apps.oidc.newcomers import Newcomer, NewcomerForm

logger = logging.getLogger(__name__)

View = Callable[[HttpRequest], HttpResponse]

# Outlasts the state, so that another try still leads where the first was going.
NEXT_KEY = "oidc_next"
TRIPS = Rate(
    "oidc-trips",
    600,
    gettext_lazy("The limit is %(most)s sign-ins from one address in five minutes."),
    5 * MINUTE,
)


def needs_provider(view: View) -> View:
    @wraps(view)
    def checked(request: HttpRequest) -> HttpResponse:
        if not settings.OIDC:
            raise Http404
        return view(request)

    return checked


@needs_provider
def login(request: HttpRequest) -> HttpResponse:
    """Reached by a link, since the policy's `form-action` also binds a form's every redirect."""
    next_url = get_next_redirect_url(request) or settings.LOGIN_REDIRECT_URL
    if request.user.is_authenticated:
        return HttpResponseRedirect(next_url)
    try:
        return HttpResponseRedirect(_begin(request, next_url))
    except Failure as failure:
        return _explain(request, failure, next_url)


@needs_provider
@login_required
@require_POST
def connect(request: HttpRequest) -> HttpResponse:
    """This must be a form, so a page ends the form's journey and begins another."""
    next_url = get_next_redirect_url(request) or reverse("pages:account")
    try:
        address = _begin(request, next_url)
    except Failure as failure:
        return _explain(request, failure, next_url)
    page = render(request, "oidc/leaving.html", {"address": address})
    page["Refresh"] = f"0; url={address}"
    return page


@needs_provider
@login_required
@require_POST
def disconnect(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    identities.disconnect(request.user)
    text = _("%(provider)s is disconnected.")
    messages.success(request, text % {"provider": ways_in.provider().name})
    return redirect("pages:account")


@needs_provider
@require_GET
def callback(request: HttpRequest) -> HttpResponse:
    from apps.oidc import protocol

    next_url = request.session.get(NEXT_KEY, settings.LOGIN_REDIRECT_URL)
    try:
        state = protocol.recall(request)
        next_url, connecting = state["next"], state["data"]["connecting"]
        if connecting != request.user.pk:
            raise Expired("someone signed in or out in that browser meanwhile")
        claims = protocol.finish(request, state)
    except Failure as failure:
        return _explain(request, failure, next_url)
    if connecting:
        return _connect(request, claims, next_url)
    if user := identities.recognise(claims):
        return _sign_in(request, user, next_url)
    newcomers.remember(request, Newcomer(claims, next_url))
    return redirect("oidc_name")


@needs_provider
def choose_name(request: HttpRequest) -> HttpResponse:
    next_url = request.session.get(NEXT_KEY, settings.LOGIN_REDIRECT_URL)
    if request.user.is_authenticated:
        return HttpResponseRedirect(next_url)
    if not (newcomer := newcomers.recall(request)):
        return redirect_to_login(next_url)
    context = {"identity": newcomer.claims, "next": newcomer.next_url}
    user = identities.recognise(newcomer.claims)  # They may have finished on another device.
    if not (user or identities.may_join(request)):
        return render(request, "oidc/uninvited.html", context, status=403)
    form = NewcomerForm(request, newcomer.claims)
    if user := user or form.sign_up():
        return _sign_in(request, user, newcomer.next_url)
    return render(request, "oidc/name.html", context | {"form": form}, status=form.status)


def _begin(request: HttpRequest, next_url: str) -> str:
    from apps.oidc import protocol

    TRIPS.spend(player_of(request).address)
    address = protocol.begin(request, next_url=next_url, connecting=request.user.pk)
    request.session[NEXT_KEY] = next_url
    return address


def _connect(request: HttpRequest, claims: Claims, next_url: str) -> HttpResponse:
    assert isinstance(request.user, User)
    try:
        identities.connect(request.user, claims)
    except Forbidden as refusal:
        messages.error(request, str(refusal))
        return redirect("pages:account")
    text = _("You can now sign in with %(provider)s.")
    messages.success(request, text % {"provider": ways_in.provider().name})
    return HttpResponseRedirect(next_url)


def _sign_in(request: HttpRequest, user: User, next_url: str) -> HttpResponse:
    """allauth turns a suspended account away."""
    request.session.pop(newcomers.SESSION_KEY, None)
    reply: HttpResponse = perform_login(request, user, "none", redirect_url=next_url)
    if request.user.is_authenticated:
        request.session.set_expiry(ways_in.PROVIDER_TRUSTED_FOR)
    return reply


def _explain(request: HttpRequest, failure: Failure, next_url: str) -> HttpResponse:
    logger.warning("Sign-in through %s failed: %s", ways_in.provider().issuer, failure.cause)
    context = {"failure": failure, "next": next_url}
    return render(request, "oidc/failure.html", context, status=failure.status)
