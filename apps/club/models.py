from django.db import models
from django.utils.translation import gettext_lazy as _

from apps.accounts.models import Invitation
from apps.core import brand

ONLY = 1


class Club(models.Model):
    """One row at most. A site with none is as it was installed."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=ONLY)
    name = models.TextField(default=brand.SOFTWARE)
    # The digest of the `LogoPicture`s.
    logo = models.TextField(default="")
    logo_width = models.PositiveSmallIntegerField(default=brand.HEADER_HEIGHT)
    notice = models.TextField(default="")
    # The one that the first-run page shows.
    invitation = models.ForeignKey(Invitation, models.SET_NULL, null=True, related_name="+")
    # An admin has saved that page, or skipped it.
    is_set_up = models.BooleanField(default=False)

    class Meta:
        verbose_name = verbose_name_plural = _("name, logo and notice")
        default_permissions = ("change",)
        constraints = [models.CheckConstraint(condition=models.Q(id=ONLY), name="one_club")]

    def __str__(self) -> str:
        return self.name


class LogoPicture(models.Model):
    """In the database, so that every host and every backup has it."""

    kind = models.CharField(primary_key=True, max_length=20)
    logo = models.TextField()
    png = models.BinaryField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.kind
