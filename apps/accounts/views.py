from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from apps.accounts.adapter import INVITATION_KEY
from apps.accounts.models import Invitation
from apps.core.refusals import Forbidden


def accept_invitation(request: HttpRequest, token: str) -> HttpResponse:
    if not Invitation.objects.usable().filter(token=token).exists():
        raise Forbidden(_("This invitation has expired or been used. Ask for a new one."))
    request.session[INVITATION_KEY] = token
    return redirect("account_signup")
