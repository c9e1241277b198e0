"""Who may sign up on a site that is by invitation."""

from django.conf import settings
from django.db.models import F
from django.http import HttpRequest
from django.utils.translation import gettext as _

from apps.accounts.models import Invitation, InvitationQuerySet
from apps.accounts.signals import invitation_wanted
from apps.core.refusals import Forbidden

SESSION_KEY = "invitation"


def accept(request: HttpRequest, token: str) -> None:
    if not Invitation.objects.usable().filter(token=token).exists():
        raise Forbidden(_("This invitation has expired or been used. Ask for a new one."))
    request.session[SESSION_KEY] = token


def may_sign_up(request: HttpRequest) -> bool:
    return _needs_none(request) or _accepted(request).exists()


def use(request: HttpRequest) -> None:
    """Call in the transaction that makes the account."""
    if not (_needs_none(request) or _accepted(request).update(uses_left=F("uses_left") - 1)):
        raise Forbidden(_("This invitation has just been used up."))


def _needs_none(request: HttpRequest) -> bool:
    if not settings.INVITATION_ONLY:
        return True
    return any(admits for _receiver, admits in invitation_wanted.send(Invitation, request=request))


def _accepted(request: HttpRequest) -> InvitationQuerySet:
    return Invitation.objects.usable().filter(token=request.session.get(SESSION_KEY, ""))
