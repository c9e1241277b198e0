"""Where django-allauth is told about names, invitations and email."""

from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core import context as allauth_context
from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import F
from django.http import HttpRequest
from django.utils.translation import gettext as _

from apps.accounts import names, tasks
from apps.accounts.models import Email, Invitation, InvitationQuerySet, User
from apps.core.queueing import enqueue_once
from apps.core.refusals import Forbidden, Stale
from apps.core.web.links import public_url

INVITATION_KEY = "invitation"


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return not settings.INVITATION_ONLY or _invitation(request).exists()

    def clean_username(self, username: str, shallow: bool = False) -> str:
        name: str = super().clean_username(names.normalised(username), shallow=True)
        if not shallow:
            User(username=name).check_name_is_free()
        return name

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        """Failures are counted by name, so every spelling of one must count as the same."""
        if "username" in credentials:
            credentials["username"] = names.folded(credentials["username"])
        return super().authenticate(request, **credentials)

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        # Hashing the password is slow, so it comes before the transaction.
        super().save_user(request, user, form, commit=False)
        try:
            with transaction.atomic():
                if settings.INVITATION_ONLY and not _invitation(request).update(
                    uses_left=F("uses_left") - 1
                ):
                    raise Forbidden(_("This invitation has just been used up."))
                user.save()
        except IntegrityError:
            raise Stale(
                _("Someone has just taken that name. Go back and choose another.")
            ) from None
        return user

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
            "current_site": {"name": domain, "domain": domain},
        }
        message = self.render_mail(template_prefix, email, context | site | links)
        Email.objects.create(to=email, subject=message.subject, body=message.body)
        enqueue_once(tasks.send_mail)

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """allauth's holds the Host header, which would give each spelling its own count."""
        return names.folded(credentials.get("email") or credentials.get("username", ""))


def _invitation(request: HttpRequest) -> InvitationQuerySet:
    return Invitation.objects.usable().filter(token=request.session.get(INVITATION_KEY, ""))
