from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.forms import LoginForm
from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from apps.accounts import names, quick, ways_in
from apps.accounts.models import User
from apps.core.refusals import Forbidden, RateLimited, Stale

# A phone would otherwise "correct" a name into a word.
AS_TYPED = {"autocorrect": "off", "spellcheck": "false"}


class SignInForm(LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field = self.fields["login"]
        field.label = _("Username or email")
        field.widget.attrs = {"autocomplete": "username", "autocapitalize": "none"}

    def clean(self) -> Any:
        """No password is the right one for an account that has none, so say that instead."""
        try:
            return super().clean()
        except ValidationError:
            named = User.objects.filter(folded_name=names.folded(self.cleaned_data["login"]))
            user = named.first()
            # A private site tells a stranger nothing about a name.
            if settings.PRIVATE or not user or user.has_usable_password():
                raise
            if ways_in.identity_of(user):
                text = _("That account has no password. Sign in with %(provider)s.")
                raise ValidationError(text % {"provider": ways_in.provider().name}) from None
            if not user.is_name_only:
                raise
        raise ValidationError(
            _(
                "That account has no password yet. Open this site in the browser that made it, "
                "and add one under Account."
            )
        )


class NameForm(forms.Form):
    """Makes an account by name alone, within the POST of any page.

    Once it has, that page must answer with a redirect: the new session would be lost with a 503,
    and only a redirect is given again to a second press.
    """

    username = forms.CharField(
        label=gettext_lazy("Your name"),
        widget=forms.TextInput({"autocomplete": "nickname", "enterkeyhint": "go", **AS_TYPED}),
        error_messages={"required": gettext_lazy("Type a name to play under.")},
    )

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        self.request = request
        # For the page that shows the form again.
        self.status = 200

    def clean_username(self) -> str:
        name: str = get_adapter(self.request).clean_username(self.cleaned_data["username"])
        return name

    @property
    def suggestion(self) -> str:
        """A free name like the one that was refused, or nothing."""
        errors = self.errors.as_data().get("username", [])
        return next((e.params["name"] for e in errors if e.code == "suggestion" and e.params), "")

    def sign_up(self) -> User | None:
        """What `make_account` gives. None if nothing was sent, or if the form now has errors."""
        try:
            if self.is_valid():
                return self.make_account(self.cleaned_data["username"])
        except (Forbidden, RateLimited, Stale) as refusal:
            self.add_error("username", str(refusal))
            self.status = refusal.status
        if self.errors:
            self.fields["username"].widget.attrs["autofocus"] = True
        return None

    def make_account(self, name: str) -> User:
        """Also signs it in."""
        return quick.sign_up(self.request, name)


class ConfirmNameForm(forms.Form):
    """Takes the place of a password for someone who has none."""

    username = forms.CharField(
        label=gettext_lazy("Type your name to confirm"),
        widget=forms.TextInput({"autocomplete": "off", **AS_TYPED}),
    )

    def __init__(self, *args: Any, user: User) -> None:
        super().__init__(*args)
        self.user = user

    def clean_username(self) -> str:
        if names.folded(self.cleaned_data["username"]) != names.folded(self.user.username):
            raise ValidationError(_("This account’s name is %(name)s.") % {"name": self.user})
        return self.user.username
