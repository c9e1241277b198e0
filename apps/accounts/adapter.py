"""Where django-allauth is told about names, invitations and email."""

from typing import Any
from urllib.parse import urlencode, urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core import context as allauth_context
from allauth.core.exceptions import ImmediateHttpResponse
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from apps.accounts import invitations, languages, names, tasks
from apps.accounts.models import Email, User
from apps.core import brand
from apps.core.queueing import enqueue_once
from apps.core.refusals import Stale
from apps.core.web.links import public_url


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return invitations.may_sign_up(request)

    def clean_username(self, username: str, shallow: bool = False) -> str:
        name = names.normalised(username)
        try:
            super().clean_username(name, shallow=True)
            if not shallow:
                User(username=name).check_name_is_free()
        except ValidationError as error:
            if shallow or not (other := User.objects.free_name_like(name)):
                raise
            offer = ValidationError(_("You could be %(name)s."), "suggestion", {"name": other})
            raise ValidationError([error, offer]) from None
        return name

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        # Hashing the password is slow, so it comes before the transaction.
        super().save_user(request, user, form, commit=False)
        self.admit(request, user)
        return user

    def admit(self, request: HttpRequest, user: User, *, is_vouched_for: bool = False) -> None:
        """Stores a new account, and uses up the invitation if it needed one."""
        user.language = languages.of_device(request)
        try:
            with transaction.atomic():
                if not is_vouched_for:
                    invitations.use(request)
                user.save()
        except IntegrityError:
            raise Stale(_("Someone has just taken that name. Choose another.")) from None

    def logout(self, request: HttpRequest) -> None:
        """A link mailed to another account signs out unasked, which could lose this one."""
        sign_out = reverse("account_logout")
        if getattr(request.user, "is_name_only", False) and request.path != sign_out:
            list(messages.get_messages(request))  # Drops "You have signed out."
            asking = f"{sign_out}?{urlencode({'next': request.get_full_path()})}"
            raise ImmediateHttpResponse(redirect(asking))
        super().logout(request)

    def format_email_subject(self, subject: str) -> str:
        return f"[{brand.name_in_mail()}] {subject}"

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """Links follow the site's address, where allauth's follow whatever Host the caller sent."""
        request = allauth_context.request
        links = {
            name: public_url(request, urlsplit(url)._replace(scheme="", netloc="").geturl())
            for name, url in context.items()
            if name.endswith("_url")
        }
        domain = urlsplit(public_url(request, "/")).netloc
        site = {
            "request": request,
            "email": email,
            "current_site": {"name": brand.name(), "domain": domain},
        }
        language = languages.of_account(context.get("user")) or translation.get_language()
        with translation.override(language):
            message = self.render_mail(template_prefix, email, context | site | links)
        Email.objects.create(to=email, subject=message.subject, body=message.body)
        enqueue_once(tasks.send_mail)

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """One count for every spelling of a name. allauth's key also holds the Host header."""
        return names.folded(credentials.get("email") or credentials.get("username", ""))


def lift_sign_in_lock(*, request: HttpRequest, user: User, **_kwargs: Any) -> None:
    """After a password reset. allauth lifts only the locks on the user's email addresses."""
    AccountAdapter(request)._delete_login_attempts_cached_email(request, username=user.username)
