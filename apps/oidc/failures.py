"""Why a trip to the provider came to nothing. The cause is for the log, the advice for the page."""

from typing import ClassVar

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from apps.accounts import ways_in

MAX_CAUSE_LENGTH = 400


class Failure(Exception):
    status: ClassVar[int]
    advice: ClassVar[StrOrPromise]

    @property
    def explanation(self) -> str:
        return str(self.advice) % {"provider": ways_in.provider().name}

    @property
    def cause(self) -> str:
        """On one line, and without the secret even if the provider has repeated it."""
        cause = str(self).replace(ways_in.provider().client_secret, "(withheld)")
        return "".join(filter(str.isprintable, " ".join(cause.split())))[:MAX_CAUSE_LENGTH]


class Expired(Failure):
    status = 400
    advice = _("That sign-in has expired, or was already used.")


class Refused(Failure):
    status = 403
    advice = _("%(provider)s did not let you in, or you cancelled.")


class Misconfigured(Failure):
    status = 503
    advice = _(
        "%(provider)s and this site could not agree. If it happens again, tell whoever runs "
        "this site: its log has the cause."
    )


class Unreachable(Failure):
    status = 503
    advice = _("%(provider)s is not answering. Try again in a moment.")
