from django.db import models
from django.utils.translation import pgettext_lazy

from apps.games.registry import game_choices


class Strength(models.TextChoices):
    EASY = "easy", pgettext_lazy("bot", "Easy")
    MEDIUM = "medium", pgettext_lazy("bot", "Medium")
    HARD = "hard", pgettext_lazy("bot", "Hard")


class Deal(models.Model):
    """Secret, proved winnable, and not yet used. Whoever takes it deletes the row."""

    game = models.CharField(max_length=16, choices=game_choices)
    seed = models.TextField(editable=False, unique=True)
    deck = models.CharField(max_length=155, editable=False)
    difficulty = models.CharField(max_length=8)
    # By strength: that bot's moves, between spaces like an attempt's log.
    bot_lines = models.JSONField(editable=False)

    def __str__(self) -> str:
        return f"{self.game} {self.pk}"
