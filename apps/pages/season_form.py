from django import forms
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from apps.core.web.days import DayField
from apps.games.registry import offered_game_choices
from apps.seasons.models import MAX_TITLE
from apps.seasons.planning import Plan


class SeasonForm(forms.Form):
    """It only reads what was typed. `planning` judges it."""

    title = forms.CharField(
        label=_("Title (optional)"),
        required=False,
        widget=forms.TextInput({"maxlength": MAX_TITLE}),
        help_text=_("Without one, the season is named after its dates."),
    )
    first_day = DayField(label=_("First day"))
    last_day = DayField(label=_("Last day"))
    games = forms.MultipleChoiceField(
        label=pgettext_lazy("kinds of solitaire", "Games"),
        choices=offered_game_choices,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    weekdays = forms.TypedMultipleChoiceField(
        label=_("Weekdays"),
        choices=WEEKDAYS,
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    best_days = forms.IntegerField(
        label=_("Best days that count (optional)"),
        required=False,
        widget=forms.NumberInput({"min": 1, "inputmode": "numeric"}),
        help_text=_(
            "With 20, each player’s 20 best days count, so a few days away cost nothing. "
            "Leave it empty to count every day."
        ),
    )

    def plan(self) -> Plan:
        return Plan(**self.cleaned_data)
