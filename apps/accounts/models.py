import secrets
import sys
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.db import connection, models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from apps.accounts import names, ways_in
from apps.accounts.sign_outs import announce_sign_out
from apps.core import clock
from apps.core.refusals import NotFound
from apps.core.storage.prepared import prepared

MAX_TOKEN_NAME = 60


class UserManager(auth.UserManager["User"]):
    def get(self, *args: Any, **lookups: Any) -> "User":
        """Django reads the signed-in user this way, on every request."""
        is_by_id = not args and not self._db and [*map(type, lookups.values())] == [int]
        for user in _with_id(lookups["pk"]) if is_by_id and "pk" in lookups else ():
            return user
        return super().get(*args, **lookups)

    def get_by_natural_key(self, username: str | None) -> "User":
        typed = (username or "").replace("\0", " ")
        if (old := names.folded_by_release_1(typed)) != names.folded(typed):
            with suppress(User.DoesNotExist):
                return self.get(folded_name=old)
        return self.get(folded_name=names.folded(typed))

    def create_superuser(self, username: str, *args: Any, **fields: Any) -> "User":
        User(username=username).check_name_is_free()
        return super().create_superuser(username, *args, **fields)

    def ids_by_name_start(self, typed: str, most: int) -> list[int]:
        """The first of those whose name starts so, in any letter case."""
        start = names.folded(typed)
        found = self.filter(folded_name__startswith=start)
        if connection.vendor == "sqlite":  # Its LIKE would read every name.
            found = found.filter(folded_name__range=(start, start + chr(sys.maxunicode)))
        return list(found.order_by("folded_name").values_list("pk", flat=True)[:most])

    def free_name_like(self, refused: str) -> str:
        """One to suggest in its place, or nothing."""
        if not (stem := names.tidied(refused)):
            return ""
        # At random, so that two people called Sam in one room are not told the same.
        numbers = [secrets.randbelow(90) + 10, secrets.randbelow(9_000) + 1_000]
        for name in [stem, *(f"{stem[: names.MAX_NAME_LENGTH - 4]}{n}" for n in numbers)]:
            with suppress(ValidationError):
                names.validate_name(name)
                User(username=name).check_name_is_free()
                return name
        return ""

    def named(self, name: str) -> "User":
        try:
            return self.get_by_natural_key(name)
        except User.DoesNotExist:
            raise NotFound(_("No player has that name.")) from None


class User(auth.AbstractUser):
    """A suspended account is an inactive one."""

    username = models.CharField(
        _("username"), max_length=names.MAX_NAME_LENGTH, unique=True, validators=names.VALIDATORS
    )
    folded_name = models.TextField(unique=True, editable=False)
    skeleton = models.TextField(unique=True, editable=False)
    # Set for good by a token that can play. Boards show it, and it grants nothing.
    is_bot = models.BooleanField(_("is bot"), default=False, editable=False)
    # One of the bots that the demo makes.
    is_demo = models.BooleanField(default=False, db_default=False, editable=False)
    # Set from the deletion of an account until the worker has removed the last of its games.
    deleted_at = models.DateTimeField(null=True, editable=False)
    # Part of each session's hash, so that no session from before a suspension works after it.
    times_reinstated = models.PositiveIntegerField(default=0, db_default=0, editable=False)
    # Empty until they choose one.
    language = models.CharField(max_length=16, default="", db_default="", editable=False)
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        verbose_name, verbose_name_plural = _("user"), _("users")
        indexes = [
            models.Index(
                fields=["deleted_at"],
                condition=models.Q(deleted_at__isnull=False),
                name="deleted_accounts",
            ),
            # For the admin's list.
            models.Index(fields=["date_joined"], name="accounts_by_age"),
            models.Index(fields=["username"], condition=models.Q(is_staff=True), name="staff"),
            models.Index(
                fields=["username"], condition=models.Q(is_active=False), name="suspended"
            ),
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.folded_name != names.folded_by_release_1(self.username):
            self.folded_name = names.folded(self.username)
        self.skeleton = names.skeleton(self.username)
        has_new_password = vars(self).get("_password") is not None and not self._state.adding
        if not (self._state.adding or self.is_bot):
            # A copy that was read before the account became a bot must not take the mark back.
            written = {field.attname for field in self._meta.concrete_fields} - {"id", "is_bot"}
            kwargs.setdefault("update_fields", written)
        super().save(*args, **kwargs)
        if has_new_password:
            announce_sign_out(self.pk)

    @property
    def is_name_only(self) -> bool:
        """It has no way to sign in, so the browser that made it is its only key."""
        return not (ways_in.has_password(self) or self.is_demo or ways_in.identity_of(self))

    @property
    def is_provider_only(self) -> bool:
        return not ways_in.has_password(self) and bool(ways_in.identity_of(self))

    def clean(self) -> None:
        super().clean()
        if self.username:  # The admin's form leaves none, once it has refused the name itself.
            self.check_name_is_free()

    def check_name_is_free(self) -> None:
        if self.pk and User.objects.filter(pk=self.pk, username=self.username).exists():
            return
        others = User.objects.exclude(pk=self.pk)
        if others.filter(folded_name=names.folded(self.username)).exists():
            raise ValidationError(_("A player already has that name."))
        if others.filter(skeleton=names.skeleton(self.username)).exists():
            raise ValidationError(_("That name looks too much like another player's."))

    def _get_session_auth_hash(self, secret: str | None = None) -> str:
        usual: str = super()._get_session_auth_hash(secret)  # type: ignore[misc]
        return f"{usual}.{self.times_reinstated}" if self.times_reinstated else usual

    def get_full_name(self) -> str:
        return self.username

    def get_short_name(self) -> str:
        return self.username


@prepared
def _with_id(user_id: int) -> models.QuerySet[User]:
    return User.objects.filter(pk=user_id)


class Token(models.Model):
    """Lets a program use the API as its account."""

    class Scope(models.TextChoices):
        READ = "read", pgettext_lazy("what a token may do", "Read")
        PLAY = "play", pgettext_lazy("what a token may do", "Play")

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=MAX_TOKEN_NAME)
    scope = models.CharField(max_length=8, choices=Scope)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=clock.now)
    last_used_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def reads_only(self) -> bool:
        return self.scope != self.Scope.PLAY


def new_token() -> str:
    return secrets.token_urlsafe(16)


def in_two_weeks() -> datetime:
    return clock.now() + timedelta(days=14)


def validate_expiry(instant: datetime) -> None:
    if clock.is_far_off(instant):
        raise ValidationError(_("That is more than ten years away. Check the year."))


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def usable(self) -> "InvitationQuerySet":
        return self.filter(uses_left__gt=0, expires_at__gt=clock.now())


class Invitation(models.Model):
    """A link that lets people sign up when sign-up is by invitation only."""

    token = models.SlugField(default=new_token, unique=True, editable=False)
    note = models.CharField(_("note"), max_length=100, blank=True, help_text=_("Who it is for."))
    uses_left = models.PositiveSmallIntegerField(_("uses left"), default=1)
    expires_at = models.DateTimeField(
        _("expires at"), default=in_two_weeks, validators=[validate_expiry]
    )

    objects = InvitationQuerySet.as_manager()

    class Meta:
        verbose_name, verbose_name_plural = _("invitation"), _("invitations")

    def __str__(self) -> str:
        return self.note or _("Invitation %(number)s") % {"number": self.pk}


class Email(models.Model):
    """A message that waits for the worker. It is deleted once sent, since its link is a secret."""

    to = models.EmailField()
    subject = models.TextField()
    body = models.TextField()
    failures = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(default=clock.now, db_index=True)

    def __str__(self) -> str:
        return self.subject
