from typing import Any

from allauth.account import views as allauth_views
from allauth.account.utils import get_next_redirect_url, passthrough_next_redirect_url
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render, resolve_url
from django.urls import reverse
from django.utils.translation import gettext as _

from apps.accounts import invitations
from apps.accounts.forms import NameForm


def accept_invitation(request: HttpRequest, token: str) -> HttpResponse:
    invitations.accept(request, token)
    return redirect("account_signup")


def quick_sign_up(request: HttpRequest) -> HttpResponse:
    wanted = get_next_redirect_url(request)
    if request.user.is_authenticated:
        return HttpResponseRedirect(wanted or settings.LOGIN_REDIRECT_URL)
    if not invitations.may_sign_up(request):
        return render(request, "account/signup_closed.html")
    if not settings.QUICK_ACCOUNTS:
        return redirect(passthrough_next_redirect_url(request, reverse("account_signup"), "next"))
    form = NameForm(request)
    if user := form.sign_up():
        messages.success(request, _("Welcome, %(player)s.") % {"player": user})
        usual = "account_email" if settings.RANKED_NEEDS_EMAIL else settings.LOGIN_REDIRECT_URL
        return HttpResponseRedirect(wanted or resolve_url(usual))
    context = {"form": form, "next": wanted, "needs_email": settings.RANKED_NEEDS_EMAIL}
    return render(request, "account/quick.html", context, status=form.status)


class EmailView(allauth_views.EmailView):  # type: ignore[misc]
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        """allauth says nothing when its limit stops it from sending a link again."""
        response = super().post(request, *args, **kwargs)
        said: Any = messages.get_messages(request)
        if "action_send" in request.POST and not said.added_new:
            text = _("Nothing was sent. Choose an address; each gets one link in three minutes.")
            messages.warning(request, text)
        return response
