"""Where django-allauth is told about names and invitations."""

import logging
from smtplib import SMTPException
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core import context as allauth_context
from django.conf import settings
from django.contrib import messages
from django.db import IntegrityError, transaction
from django.db.models import F
from django.http import HttpRequest

from apps.accounts import names
from apps.accounts.models import Invitation, InvitationQuerySet, User
from apps.core.refusals import Forbidden, Stale

logger = logging.getLogger(__name__)

INVITATION_KEY = "invitation"


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return not settings.INVITATION_ONLY or _invitation(request).exists()

    def clean_username(self, username: str, shallow: bool = False) -> str:
        name: str = super().clean_username(names.tidy(username), shallow=True)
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
                    raise Forbidden("This invitation has just been used up.")
                user.save()
        except IntegrityError:
            raise Stale("Someone has just taken that name. Go back and choose another.") from None
        return user

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_mail(template_prefix, email, context)
        except (SMTPException, OSError):
            logger.exception("An email could not be sent")
            messages.error(allauth_context.request, "The email could not be sent. Try it later.")


def _invitation(request: HttpRequest) -> InvitationQuerySet:
    return Invitation.objects.usable().filter(token=request.session.get(INVITATION_KEY, ""))
