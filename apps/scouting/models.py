from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from apps.games.game import Scouting
from apps.games.registry import GAMES, game_choices
from apps.play.models import Attempt


def scouting_by_game() -> dict[str, Scouting]:
    """For the games whose coach gives evidence."""
    coaches = {game.id: game.coach for game in GAMES.values() if game.coach}
    return {game: coach.scouting for game, coach in coaches.items() if coach.scouting}


class Evidence(models.Model):
    """The solver's evidence on one attempt at a sealed daily."""

    attempt = models.OneToOneField(Attempt, models.CASCADE, primary_key=True)
    version = models.PositiveSmallIntegerField()  # Of the coach's method.
    weight = models.FloatField()
    moves = models.JSONField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Evidence on {self.attempt}"


class EvidenceTotal(models.Model):
    """The sum over a player's latest dailies, so that ranking players reads only an index."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, db_index=False, verbose_name=_("player")
    )
    game = models.CharField(_("game"), max_length=16, choices=game_choices)
    version = models.PositiveSmallIntegerField()
    weight = models.FloatField(_("weight"))
    dailies = models.PositiveSmallIntegerField(_("dailies"))
    latest_day = models.DateField(_("latest daily"), null=True)

    class Meta:
        verbose_name, verbose_name_plural = _("evidence total"), _("evidence totals")
        default_permissions = ("view",)
        indexes = [models.Index(fields=["version", "-weight", "-id"], name="heaviest_evidence")]
        constraints = [models.UniqueConstraint(fields=["user", "game"], name="one_evidence_total")]

    def __str__(self) -> str:
        return _("%(name)s at %(game)s") % {"name": self.user, "game": self.get_game_display()}

    @property
    def scouting(self) -> Scouting:
        return scouting_by_game()[self.game]

    @property
    def is_flagged(self) -> bool:
        return self.weight >= self.scouting.flagged_from
