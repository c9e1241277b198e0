from django import forms
from django.utils.translation import gettext_lazy as _

from apps.games.registry import offered_game_choices
from apps.leagues.models import MAX_LEAGUE_NAME
from apps.play.serializers import MAX_SEED_LENGTH


class SeedForm(forms.Form):
    game = forms.ChoiceField(label=_("Game"), choices=offered_game_choices)
    seed = forms.CharField(
        label=_("Any words"),
        strip=False,
        max_length=MAX_SEED_LENGTH,
        widget=forms.TextInput({"autocapitalize": "none", "spellcheck": "false"}),
    )


class LeagueForm(forms.Form):
    name = forms.CharField(label=_("League name"), max_length=MAX_LEAGUE_NAME)
