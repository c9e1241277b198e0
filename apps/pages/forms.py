from typing import Any

from django import forms
from django.conf import settings

from apps.engine.games import GAMES
from apps.leagues.models import MAX_LEAGUE_NAME
from apps.play.serializers import MAX_SEED_LENGTH


def _offered_games() -> list[tuple[str, Any]]:
    return [(game, GAMES[game].title) for game in settings.GAMES]


class SeedForm(forms.Form):
    game = forms.ChoiceField(choices=_offered_games)
    seed = forms.CharField(
        strip=False,
        max_length=MAX_SEED_LENGTH,
        widget=forms.TextInput({"autocapitalize": "none", "spellcheck": "false"}),
    )


class LeagueForm(forms.Form):
    name = forms.CharField(label="League name", max_length=MAX_LEAGUE_NAME)
