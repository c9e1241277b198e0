from django.db import models
from django.utils.translation import pgettext_lazy

from apps.games.registry import game_choices


class Strength(models.TextChoices):
    EASY = "easy", pgettext_lazy("bot", "Easy")
    MEDIUM = "medium", pgettext_lazy("bot", "Medium")
    HARD = "hard", pgettext_lazy("bot", "Hard")


class Choice(models.TextChoices):
    """What a free deal can be asked to be."""

    WINNABLE = "winnable", pgettext_lazy("kind of deal", "Winnable")
    EASY = "easy", pgettext_lazy("kind of deal", "Easy")


class DealQuerySet(models.QuerySet["Deal"]):
    def for_races(self) -> "DealQuerySet":
        return self.filter(choice="")


class Deal(models.Model):
    """Secret, proved winnable, and not yet used. Whoever takes it deletes the row."""

    game = models.CharField(max_length=16, choices=game_choices)
    seed = models.TextField(editable=False, unique=True)
    deck = models.CharField(max_length=155, editable=False)
    difficulty = models.CharField(max_length=8)
    # The shelf of free play that it is on. Without one it is for a race.
    choice = models.CharField(max_length=8, choices=Choice, blank=True, default="", db_default="")
    # For a race, by strength: that bot's moves, between spaces like an attempt's log.
    bot_lines = models.JSONField(editable=False)

    objects = DealQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.game} {self.pk}"
