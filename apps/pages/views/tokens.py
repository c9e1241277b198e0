"""A player's API tokens."""

import secrets

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from apps.accounts import tokens as service
from apps.accounts.models import MAX_TOKEN_NAME, Token
from apps.core.refusals import Forbidden
from apps.core.typed_text import has_control_characters, is_visible, tidied
from apps.core.web.links import public_url
from apps.pages.requests import SignedInRequest


class TokenForm(forms.Form):
    name = forms.CharField(
        label=_("What is it for?"),
        max_length=MAX_TOKEN_NAME,
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    scope = forms.ChoiceField(choices=Token.Scope.choices, initial=Token.Scope.READ)
    nonce = forms.SlugField(initial=secrets.token_hex, required=False, widget=forms.HiddenInput)

    def clean_name(self) -> str:
        name = tidied(self.cleaned_data["name"])
        if has_control_characters(name) or not is_visible(name):
            raise forms.ValidationError(_("Use only characters that can be seen."))
        return name


@login_required
def tokens(request: SignedInRequest) -> HttpResponse:
    form, user = TokenForm(request.POST or None), request.user
    if form.is_valid():
        makes_a_bot = form.cleaned_data["scope"] == Token.Scope.PLAY and not user.is_bot
        if makes_a_bot and "warned" not in request.POST:
            return render(request, "tokens/warning.html", {"form": form})
        try:
            secret = service.make_token(user, **form.cleaned_data)
        except Forbidden as refusal:
            messages.error(request, str(refusal))
            return redirect("pages:tokens")
        # In the answer itself: a redirect would need the secret to be kept somewhere.
        context = {"secret": secret, "api": public_url(request, "/api/v1/"), **form.cleaned_data}
        return render(request, "tokens/made.html", context)
    held = list(user.tokens.all())
    context = {"form": form, "tokens": held, "is_full": len(held) >= service.MOST_TOKENS}
    return render(request, "tokens/page.html", context)


@login_required
@require_POST
def revoke(request: SignedInRequest, id: int) -> HttpResponse:
    service.revoke(request.user.pk, id)
    messages.success(request, _("The token has been revoked."))
    return redirect("pages:tokens")
