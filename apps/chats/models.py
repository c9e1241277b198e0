from hashlib import sha256

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from apps.core import clock
from apps.leagues.models import League


class Kind(models.TextChoices):
    """Each but the test is also a switch of `Chat`."""

    RESULTS = "results", _("The day’s results")
    SPECIAL = "special", _("A special’s opening")
    PODIUM = "podium", _("A race’s podium")
    CHAMPION = "champion", _("A season’s champion")
    TEST = "test", _("A test")


class State(models.TextChoices):
    WAITING = "waiting", _("Waiting to be sent")
    SENDING = "sending", _("Being sent")
    SENT = "sent", _("Delivered")
    FAILED = "failed", _("Not delivered")
    EMPTY = "empty", _("Nothing to tell")


class Cause(models.TextChoices):
    """Ours, since a service's own words might quote the address."""

    DENIED = "denied", _("The chat does not know or accept this address. Check it.")
    BUSY = "busy", _("The chat is busy or out of order.")
    REFUSED = "refused", _("The chat refused the post.")
    UNKNOWN_HOST = "unknown_host", _("No server has the name in this address.")
    CERTIFICATE = "certificate", _("No secure connection could be made. Check the certificate.")
    SILENT = "silent", _("The chat did not answer in time.")
    UNREACHABLE = "unreachable", _("The chat’s server could not be reached.")
    UNUSABLE = "unusable", _("This address can no longer be used. Enter it again.")
    LATE = "late", _("It was old news before it could be sent.")
    FAULT = "fault", _("Something went wrong on this site. Its log says more.")


def digest_of(address: str) -> str:
    return sha256(address.encode(errors="replace")).hexdigest()


def configured_addresses() -> dict[str, str]:
    """Those of DAILY_SUMMIT_ANNOUNCE, by digest."""
    return {digest_of(address): address for address in settings.ANNOUNCE}


class Chat(models.Model):
    name = models.CharField(_("name"), max_length=60, blank=True)
    # Empty if it is one of DAILY_SUMMIT_ANNOUNCE's, which stay out of the database.
    stored_address = models.TextField(blank=True, editable=False)
    digest = models.CharField(max_length=64, editable=False)
    service = models.CharField(max_length=100, editable=False)
    league = models.ForeignKey(
        League, models.CASCADE, null=True, blank=True, related_name="+", verbose_name=_("league")
    )
    language = models.CharField(_("language"), max_length=16, default="en")

    results = models.BooleanField(Kind.RESULTS.label, default=True)
    special = models.BooleanField(Kind.SPECIAL.label, default=True)
    podium = models.BooleanField(Kind.PODIUM.label, default=True)
    unlisted_races = models.BooleanField(
        _("Unlisted races too"),
        default=True,
        help_text=_("In a chat for the whole site. Their links are never posted."),
    )
    champion = models.BooleanField(
        Kind.CHAMPION.label, default=True, help_text=_("Only in a league’s chat.")
    )
    # It is told of nothing that happened before this.
    since = models.DateTimeField(default=clock.now, editable=False)

    class Meta:
        verbose_name, verbose_name_plural = _("chat"), _("chats")
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["digest", "league"], name="one_chat_in_a_league"),
            models.UniqueConstraint(
                fields=["digest"], condition=Q(league=None), name="one_chat_on_the_site"
            ),
        ]

    def __str__(self) -> str:
        return self.name or self.service

    @property
    def is_configured(self) -> bool:
        return bool(self.digest) and not self.stored_address

    @property
    def address(self) -> str:
        """A secret."""
        return self.stored_address or configured_addresses().get(self.digest, "")

    def wants(self, kind: str) -> bool:
        return kind == Kind.TEST or getattr(self, kind)


class Post(models.Model):
    """It is worded as it is sent, so it stores no player's name."""

    chat = models.ForeignKey(Chat, models.CASCADE, related_name="posts", db_index=False)
    kind = models.CharField(max_length=8, choices=Kind)
    # The day, or the id of what it tells of.
    subject = models.CharField(max_length=36)
    created_at = models.DateTimeField(default=clock.now, db_index=True)
    stale_at = models.DateTimeField()

    state = models.CharField(max_length=8, choices=State, default=State.WAITING)
    # The next try. Null once there will be none.
    due_at = models.DateTimeField(null=True, default=clock.now, db_index=True)
    tries = models.PositiveSmallIntegerField(default=0)
    # Of the last failure, with its HTTP status if it had one.
    cause = models.CharField(max_length=12, choices=Cause, blank=True)
    status = models.PositiveSmallIntegerField(null=True)

    class Meta:
        ordering = ["-pk"]
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["chat", "kind", "subject"], name="posted_once")
        ]

    def __str__(self) -> str:
        return self.get_kind_display()

    @property
    def is_under_way(self) -> bool:
        """As against settled, or resting after a failure."""
        return self.state == State.SENDING or bool(self.due_at and self.due_at <= clock.now())
