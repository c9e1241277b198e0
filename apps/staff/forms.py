"""The form for a challenge, which the admin and the `schedule_deal` command share."""

from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from apps.accounts.models import User
from apps.challenges import proposals
from apps.challenges.models import EXTRA_TIME, MOST_EXTRA_TIME, Challenge
from apps.challenges.proposals import Proposal
from apps.challenges.typed_decks import Layout, read_deck
from apps.core.refusals import Refusal
from apps.core.web.days import DayField
from apps.engine.decks import Deck
from apps.games.registry import offered_game_choices
from apps.play.serializers import MAX_SEED_LENGTH
from apps.staff import drafting
from apps.staff.fields import MINUTE, InstantField, MinutesField

IF_LEFT_EMPTY = {
    "opens_at": _("Leave empty to open on publishing."),
    "closes_at": _("Leave empty to close after a day."),
}


class ChallengeForm(forms.ModelForm[Challenge]):
    day = DayField(
        label=_("Replace the daily of"),
        help_text=_("Leave empty for a special. A daily runs from midnight to midnight."),
        required=False,
    )
    opens_at = InstantField(label=_("Opens at"), required=False)
    closes_at = InstantField(label=_("Closes at"), required=False)
    extra_time = MinutesField(
        label=_("Extra minutes"),
        help_text=_(
            "How long after closing the games under way may finish. With 0, the results are "
            "final as it closes. Leave empty for an hour."
        ),
        most=MOST_EXTRA_TIME,
        required=False,
    )
    announced = forms.BooleanField(
        label=_("Announce it"),
        help_text=_("Once it is published, the home page shows its title and opening time."),
        required=False,
    )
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
        help_text=_("All 52, such as 10h, Th or 10♥. Whoever pastes is not ranked."),
        required=False,
        widget=forms.Textarea({"rows": 4}),
    )
    layout = forms.ChoiceField(
        label=_("Layout"),
        choices=[("", _("In dealing order, but ask if they look like columns")), *Layout.choices],
        required=False,
    )
    # Shown only beside the warning that it answers.
    confirmed = forms.BooleanField(
        label=_("Yes, I mean these times"), required=False, widget=forms.HiddenInput
    )

    author: User | None = None
    deck: Deck = ()
    # Set once the form is valid.
    draft: drafting.Draft

    class Meta:
        model = Challenge
        fields = [
            *("game", "title", "description"),
            *("day", "opens_at", "closes_at", "extra_time", "announced"),
        ]
        help_texts = {"title": _("A daily needs none: it is named after its game and its day.")}
        widgets = {"description": forms.Textarea({"rows": 3})}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.stored = Challenge.objects.filter(pk=self.instance.pk).first()
        zone = _("Time zone: %(zone)s.") % {"zone": settings.TIME_ZONE}
        for name, if_left_empty in IF_LEFT_EMPTY.items():
            if isinstance(field := self.fields.get(name), InstantField):
                field.stored = getattr(self.stored, name, None)
                has_opened = self.stored and self.stored.has_opened
                field.help_text = zone if has_opened else f"{zone} {if_left_empty}"
        if game := self.fields.get("game"):
            assert isinstance(game, forms.ChoiceField)
            game.choices = offered_game_choices()

    def clean_layout(self) -> str:
        """The cards are read here, since that needs the layout, which comes after them."""
        data = {"game": self.instance.game} | self.cleaned_data
        try:
            if data["game"] and data.get("cards"):
                self.deck = read_deck(data["game"], data["cards"], data["layout"])
        except Refusal as refusal:
            self.add_error("cards", str(refusal))
        return str(data["layout"])

    def clean(self) -> dict[str, Any]:
        # The field was shown, and the challenge has closed since.
        if self.data.get("closes_at") and "closes_at" not in self.fields:
            raise forms.ValidationError(_("A challenge can be extended only while it is open."))
        if self.stored and "extra_time" not in self.fields and self._sent_other_extra_time():
            raise forms.ValidationError(_("This challenge has opened, so its extra time is fixed."))
        if not self.errors:
            try:
                self.draft = drafting.check(self._proposal(), self.stored, self.author)
            except Refusal as refusal:
                raise forms.ValidationError(str(refusal)) from None
            self._ask_unless_confirmed(proposals.warning(self.draft.challenge, self.stored))
            self.instance = self.draft.challenge
        return self.cleaned_data

    def _post_clean(self) -> None:
        """Django would fill the challenge from the fields, and `clean` has done that."""

    def _sent_other_extra_time(self) -> bool:
        stored = str(self.instance.extra_time // MINUTE)
        return bool(self.data.get("extra_time", stored) != stored)

    def _ask_unless_confirmed(self, warning: str | None) -> None:
        if warning and "ask" in self.data and not self.cleaned_data["confirmed"]:
            self.fields["confirmed"].widget = forms.CheckboxInput()
            raise forms.ValidationError(warning)

    def _proposal(self) -> Proposal:
        data = {"game": self.instance.game} | self.cleaned_data
        # A time that was not sent stays as it is. One that was sent empty has been cleared.
        for name in (*IF_LEFT_EMPTY, "extra_time") if self.stored else ():
            if name not in self.fields or name not in self.data:
                data[name] = getattr(self.stored, name)
        if data.get("extra_time") is None:
            data["extra_time"] = EXTRA_TIME
        data.setdefault("announced", self.instance.announced)
        for name in ("cards", "layout", "confirmed"):
            del data[name]
        return Proposal(deck=self.deck, **data)


class ReasonForm(forms.Form):
    reason = forms.CharField(max_length=300)
