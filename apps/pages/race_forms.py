"""The two ways to make a race: one press, or a form with every choice."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta, timezone
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.timezone import get_default_timezone_name, override
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from apps.core import clock
from apps.core.refusals import Malformed
from apps.games.registry import offered_game_choices
from apps.leagues.models import League
from apps.races import models, options
from apps.races.options import Options

BY_LINK, LISTED = "link", "listed"
# No place's clocks are further than this from UTC.
MOST_OFFSET_MINUTES = 14 * 60


def pressed(button: str) -> tuple[str, Options]:
    """A button's value is a game, and then the strengths of any bots to race at once."""
    game, *bots = button.split(" ")
    if game not in dict(offered_game_choices()):
        raise Malformed(gettext("Choose a game by pressing one of its buttons."))
    # With a set time, it waits by itself if no deal is ready.
    return game, {"bots": bots, "starts_at": clock.now()} if bots else {}


class RaceForm(forms.Form):
    game = forms.ChoiceField(
        label=_("Game"), choices=offered_game_choices, widget=forms.RadioSelect
    )
    title = forms.CharField(
        label=_("Title (optional)"),
        required=False,
        widget=forms.TextInput({"maxlength": models.MAX_TITLE, "dir": "auto"}),
    )
    rounds = forms.IntegerField(
        label=_("Rounds"), min_value=1, max_value=models.MAX_ROUNDS, initial=models.DEFAULT_ROUNDS
    )
    minutes = forms.IntegerField(
        label=_("Minutes a round"),
        min_value=1,
        max_value=models.MAX_MINUTES,
        initial=models.DEFAULT_MINUTES,
    )
    # The browser's, in minutes, at the time that was typed. Without one, the site's zone holds.
    utc_offset = forms.IntegerField(
        required=False,
        min_value=-MOST_OFFSET_MINUTES,
        max_value=MOST_OFFSET_MINUTES,
        widget=forms.HiddenInput,
    )
    starts_at = forms.CharField(
        label=_("Start time (optional)"),
        required=False,
        widget=forms.TextInput({"type": "datetime-local"}),
    )
    audience = forms.ChoiceField(label=_("Who can join"))
    allows_watching = forms.BooleanField(
        label=_("Let those who finish watch the others’ cards"),
        required=False,
        help_text=_("Best among friends, since someone could peek under a second name."),
    )

    def __init__(self, *args: Any, leagues: list[League], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.leagues = {str(league.pk): league for league in leagues}
        audience: Any = self.fields["audience"]
        audience.choices = [
            (BY_LINK, _("Anyone with the link")),
            (LISTED, _("Everyone: list it on the home page")),
            *(
                (key, _("Members of %(league)s") % {"league": league})
                for key, league in self.leagues.items()
            ),
        ]
        audience.error_messages["invalid_choice"] = _("You are not in that league.")
        self.fields["starts_at"].help_text = _(
            "In the site’s time zone, %(zone)s. Leave it empty to start the race yourself."
        ) % {"zone": get_default_timezone_name()}

    def clean_title(self) -> str:
        with _as_field_error():
            return options.checked_title(self.cleaned_data["title"])

    def clean_starts_at(self) -> datetime | None:
        if not (typed := self.cleaned_data["starts_at"]):
            return None
        # A browser's picker writes it so. Anything else could be read in two ways.
        if not re.match(r"\d{4}-\d+-\d+[T ]\d+:\d\d", typed):
            raise ValidationError(_("Write the year first, and then the time: 2027-01-31 19:30."))
        offset = self.cleaned_data.get("utc_offset")
        with override(None if offset is None else timezone(timedelta(minutes=offset))):
            instant = forms.DateTimeField().clean(typed)
        with _as_field_error():
            return options.checked_start(instant)

    def clean(self) -> None:
        if "utc_offset" in self.errors:
            self.add_error("starts_at", _("Your browser gave a time zone that does not exist."))

    def chosen(self) -> tuple[str, Options]:
        data = self.cleaned_data
        return data["game"], {
            "title": data["title"],
            "rounds": data["rounds"],
            "minutes": data["minutes"],
            "starts_at": data["starts_at"],
            "listed": data["audience"] == LISTED,
            "league": self.leagues.get(data["audience"]),
            "allows_watching": data["allows_watching"],
        }


@contextmanager
def _as_field_error() -> Iterator[None]:
    """A race's own rule, as an error beside the field."""
    try:
        yield
    except Malformed as refusal:
        raise ValidationError(str(refusal)) from None
