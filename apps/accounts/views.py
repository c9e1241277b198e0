from typing import Any

from allauth.account import views as allauth_views
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from apps.accounts import invitations


def accept_invitation(request: HttpRequest, token: str) -> HttpResponse:
    invitations.accept(request, token)
    return redirect("account_signup")


class EmailView(allauth_views.EmailView):  # type: ignore[misc]
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        """allauth says nothing when its limit stops it from sending a link again."""
        response = super().post(request, *args, **kwargs)
        said: Any = messages.get_messages(request)
        if "action_send" in request.POST and not said.added_new:
            text = _("Nothing was sent. Choose an address; each gets one link in three minutes.")
            messages.warning(request, text)
        return response
