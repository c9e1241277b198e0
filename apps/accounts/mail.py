"""Sends the emails that are waiting. No request waits for the mail server."""

import logging
from datetime import timedelta
from email.utils import formataddr, parseaddr
from smtplib import SMTPException

from django.conf import settings
from django.core.mail import send_mail
from django.db.models import F, QuerySet

from apps.accounts.models import Email
from apps.core import brand, clock

logger = logging.getLogger(__name__)

# Doubled after each failure, which makes about 17 hours in all.
FIRST_RETRY = timedelta(seconds=30)
MOST_TRIES = 12


def due() -> QuerySet[Email]:
    return Email.objects.filter(due_at__lte=clock.now())


def send_next() -> None:
    """First tries go first, so that an address which always fails holds up no other."""
    email = due().order_by("failures", "pk").first()
    if email is None:
        return
    # Counted as a failure beforehand: that claims it, and has it tried again after a crash.
    retry_at = clock.now() + FIRST_RETRY * 2**email.failures
    if not due().filter(pk=email.pk).update(failures=F("failures") + 1, due_at=retry_at):
        return
    try:
        send_mail(email.subject, email.body, _sender(), [email.to])
    except (SMTPException, OSError, ValueError) as error:
        tries = email.failures + 1
        logger.error("An email could not be sent (try %d of %d): %r", tries, MOST_TRIES, error)
        if tries < MOST_TRIES:
            return
    email.delete()


def _sender() -> str:
    """In the site's name, unless the operator has given another."""
    name, address = parseaddr(settings.DEFAULT_FROM_EMAIL)
    if name not in ("", brand.SOFTWARE) or not address.isascii():
        return settings.DEFAULT_FROM_EMAIL
    return formataddr((brand.name_in_mail(), address))
