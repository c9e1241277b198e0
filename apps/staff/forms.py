"""The form for a deal, which the admin and the `schedule_deal` command share."""

from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from apps.accounts.models import User
from apps.challenges.models import Challenge
from apps.challenges.proposals import Proposal
from apps.core.refusals import Refusal
from apps.engine.decks import Deck, parse_deck
from apps.engine.errors import Malformed
from apps.games.registry import offered_game_choices
from apps.play.serializers import MAX_SEED_LENGTH
from apps.staff import drafting

# None with slashes: 01/02/2027 is another day in another country.
DAY_FORMATS = ["%Y-%m-%d", "%d %B %Y", "%d %b %Y", "%B %d, %Y", "%b %d, %Y"]
CLOCK_FORMATS = ["", " %H:%M", " %I:%M %p", " %I%p"]
IF_LEFT_EMPTY = {
    "opens_at": _("Leave empty to open on publishing."),
    "closes_at": _("Leave empty to close after a day."),
}


class InstantField(forms.DateTimeField):
    input_formats = [day + time for day in DAY_FORMATS for time in CLOCK_FORMATS]
    widget = forms.DateTimeInput({"type": "datetime-local", "step": "any"}, "%Y-%m-%dT%H:%M:%S")
    default_error_messages = {
        "invalid": _("Write the year first, as in 2027-02-01 18:30, so the month is not in doubt.")
    }


class DealForm(forms.ModelForm[Challenge]):
    day = forms.DateField(
        label=_("Replace the daily of"),
        help_text=_("Leave empty for a special. A daily runs from midnight to midnight."),
        required=False,
        input_formats=DAY_FORMATS,
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        error_messages={"invalid": _("Write the year first, as in 2027-02-01.")},
    )
    opens_at = InstantField(label=_("Opens at"), required=False)
    closes_at = InstantField(label=_("Closes at"), required=False)
    phrase = forms.CharField(
        label=_("Phrase"),
        help_text=_("It gets a secret suffix, so nobody can rehearse the deal by guessing it."),
        required=False,
        strip=False,
        max_length=MAX_SEED_LENGTH,
    )
    exact = forms.BooleanField(
        label=_("Use the phrase as the exact seed"),
        help_text=_("It is then a known deal, which counts on its own board only."),
        required=False,
    )
    cards = forms.CharField(
        label=_("Cards"),
        help_text=_(
            "All 52 in dealing order, such as 10h, Th or 10♥. Whoever pastes is not ranked."
        ),
        required=False,
        widget=forms.Textarea({"rows": 4}),
    )

    author: User | None = None
    # Set once the form is valid.
    draft: drafting.Draft

    class Meta:
        model = Challenge
        fields = ["game", "title", "description", "day", "opens_at", "closes_at"]
        help_texts = {"title": _("A daily needs none: it is named after its game and its day.")}
        widgets = {"description": forms.Textarea({"rows": 3})}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.stored = Challenge.objects.filter(pk=self.instance.pk).first()
        zone = _("Time zone: %(zone)s.") % {"zone": settings.TIME_ZONE}
        for name in self.fields.keys() & IF_LEFT_EMPTY:
            self.fields[name].help_text = zone if self.stored else f"{zone} {IF_LEFT_EMPTY[name]}"
        if game := self.fields.get("game"):
            assert isinstance(game, forms.ChoiceField)
            game.choices = offered_game_choices()

    def clean_cards(self) -> Deck:
        try:
            return parse_deck(self.cleaned_data["cards"]) if self.cleaned_data["cards"] else ()
        except Malformed as error:
            raise forms.ValidationError(str(error)) from None

    def clean(self) -> dict[str, Any]:
        # The field was shown, and the challenge has closed since.
        if self.data.get("closes_at") and "closes_at" not in self.fields:
            raise forms.ValidationError(_("A challenge can be extended only while it is open."))
        if not self.errors:
            try:
                self.draft = drafting.check(self._proposal(), self.stored, self.author)
            except Refusal as refusal:
                raise forms.ValidationError(str(refusal)) from None
            self.instance = self.draft.challenge
        return self.cleaned_data

    def _post_clean(self) -> None:
        """Django would fill the challenge from the fields, and `clean` has done that."""

    def _proposal(self) -> Proposal:
        data = {"game": self.instance.game} | self.cleaned_data
        # A time that was left as shown has lost its fractions of a second, and is no change.
        for name in {"opens_at", "closes_at"} - set(self.changed_data) if self.stored else ():
            data[name] = None
        return Proposal(deck=data.pop("cards"), **data)


class ReasonForm(forms.Form):
    reason = forms.CharField(max_length=300)
