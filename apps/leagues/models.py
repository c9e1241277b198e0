from uuid import UUID, uuid4

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from apps.accounts.models import new_token
from apps.core import clock
from apps.core.refusals import NotFound
from apps.core.storage.prepared import prepared

MAX_LEAGUE_NAME = 60


class LeagueQuerySet(models.QuerySet["League"]):
    def of(self, user_id: int | None) -> "LeagueQuerySet":
        return self.filter(memberships__user_id=user_id) if user_id else self.none()

    def find(self, league_id: UUID, user_id: int | None) -> "League":
        """To anyone but its members, a league does not exist."""
        try:
            return self.of(user_id).get(pk=league_id)
        except League.DoesNotExist:
            raise NotFound(_("There is no such league, or you are not in it.")) from None

    def inviting(self, token: str) -> "League":
        try:
            return self.exclude(invite_token="").get(invite_token=token)
        except League.DoesNotExist:
            raise NotFound(_("This invitation is no longer valid. Ask for a new link.")) from None


class League(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    name = models.CharField(_("name"), max_length=MAX_LEAGUE_NAME)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", verbose_name=_("owner")
    )
    # Empty while the link is revoked.
    invite_token = models.SlugField(default=new_token, blank=True)
    admits_newcomers = models.BooleanField(
        _("admits newcomers"),
        default=False,
        db_default=False,
        help_text=_("When sign-up is by invitation, anyone with this league's link may sign up."),
    )
    # Rises when its members, or their results, change.
    version = models.PositiveBigIntegerField(default=0)

    objects = LeagueQuerySet.as_manager()

    class Meta:
        verbose_name, verbose_name_plural = _("league"), _("leagues")
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class Membership(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="memberships", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE)
    joined_at = models.DateTimeField(default=clock.now)

    class Meta:
        ordering = ["joined_at", "pk"]
        constraints = [models.UniqueConstraint(fields=["league", "user"], name="one_membership")]

    def __str__(self) -> str:
        return f"{self.user} in {self.league}"


class PastMembership(models.Model):
    """A game that began in this time counts for a season. It is kept while one might need it."""

    league = models.ForeignKey(League, models.CASCADE, related_name="past_memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE)
    joined_at = models.DateTimeField()
    left_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.user}, once in {self.league}"


def leagues_showing(user_id: int) -> list[UUID]:
    """The player's leagues, and those that they have left whose seasons may still list them.

    In the order in which they must be locked.
    """
    return sorted(league_id for (league_id,) in _present_and_past(user_id))


@prepared
def _present_and_past(user_id: int) -> models.QuerySet[Membership, tuple[UUID]]:
    present = Membership.objects.filter(user=user_id).order_by().values_list("league")
    return present.union(PastMembership.objects.filter(user=user_id).values_list("league"))
