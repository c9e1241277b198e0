"""The form for a deal, which the admin and the `schedule_deal` command share."""

from typing import Any

from django import forms
from django.conf import settings

from apps.accounts.models import User
from apps.challenges import dailies, scheduling
from apps.challenges.models import GAME_CHOICES, Challenge, Kind
from apps.core import clock
from apps.core.refusals import Refusal
from apps.engine.decks import Deck, parse_deck
from apps.engine.errors import Malformed
from apps.play.models import Attempt
from apps.play.moderation import disclose
from apps.play.serializers import MAX_SEED_LENGTH
from apps.staff.models import StaffAction

# None with slashes: 01/02/2027 is another day in another country.
DAY_FORMATS = ["%Y-%m-%d", "%d %B %Y", "%d %b %Y", "%B %d, %Y", "%b %d, %Y"]
CLOCK_FORMATS = ["", " %H:%M", " %I:%M %p", " %I%p"]


class InstantField(forms.DateTimeField):
    input_formats = [day + time for day in DAY_FORMATS for time in CLOCK_FORMATS]
    widget = forms.DateTimeInput({"type": "datetime-local", "step": "any"}, "%Y-%m-%dT%H:%M:%S")
    default_error_messages = {
        "invalid": "Write the year first, as in 2027-02-01 18:30, so the month is not in doubt."
    }


class DealForm(forms.ModelForm[Challenge]):
    day = forms.DateField(
        label="Replace the daily of",
        help_text="Leave empty for a special. A daily runs from midnight to midnight.",
        required=False,
        input_formats=DAY_FORMATS,
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        error_messages={"invalid": "Write the year first, as in 2027-02-01."},
    )
    opens_at = InstantField(required=False)
    closes_at = InstantField(required=False)
    phrase = forms.CharField(
        help_text="It gets a secret suffix, so nobody can rehearse the deal by guessing it.",
        required=False,
        strip=False,
        max_length=MAX_SEED_LENGTH,
    )
    exact = forms.BooleanField(
        label="Use the phrase as the exact seed",
        help_text="It is then a known deal, which counts on its own board only.",
        required=False,
    )
    cards = forms.CharField(
        help_text="All 52 in dealing order, such as 10h, Th or 10♥. Whoever pastes is not ranked.",
        required=False,
        widget=forms.Textarea({"rows": 4}),
    )

    author: User | None = None

    class Meta:
        model = Challenge
        fields = ["game", "title", "description", "day", "opens_at", "closes_at"]
        widgets = {"description": forms.Textarea({"rows": 3})}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.stored = Challenge.objects.filter(pk=self.instance.pk).first()
        self.deal: scheduling.Deal | None = None
        empty_means = {"opens_at": "open on publishing", "closes_at": "close after a day"}
        for name in self.fields.keys() & empty_means:
            note = "" if self.stored else f" Leave empty to {empty_means[name]}."
            self.fields[name].help_text = f"Time zone: {settings.TIME_ZONE}.{note}"
        if game := self.fields.get("game"):
            assert isinstance(game, forms.ChoiceField)
            game.choices = [choice for choice in GAME_CHOICES if choice[0] in settings.GAMES]

    def clean_cards(self) -> Deck:
        try:
            return parse_deck(self.cleaned_data["cards"]) if self.cleaned_data["cards"] else ()
        except Malformed as error:
            raise forms.ValidationError(str(error)) from None

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            try:
                self._settle_window()
                self._settle_deal()
            except Refusal as refusal:
                raise forms.ValidationError(str(refusal)) from None
        return self.cleaned_data

    def _post_clean(self) -> None:
        # The model's checks assume a window, which a form with errors has not settled.
        if not self.errors:
            super()._post_clean()  # type: ignore[misc]

    def commit(self) -> Challenge:
        """Call within a transaction, once the form is valid."""
        seen = self.deal.deck if self.deal and self.deal.is_seen_by_its_author else ()
        played = Attempt.objects.filter(deck=" ".join(seen), challenge=None)
        challenge = scheduling.save(self.instance, self.deal, known=bool(seen) and played.exists())
        if self.author and seen:
            disclose(challenge, self.author)
        return challenge

    def _settle_window(self) -> None:
        data, stored = self.cleaned_data, self.stored
        dates = filter(None, map(data.get, ("day", "opens_at", "closes_at")))
        if any(map(clock.is_far_off, dates)):
            raise forms.ValidationError("A date is more than ten years away. Check the year.")
        if data.get("day"):
            if data["opens_at"] or data["closes_at"]:
                raise forms.ValidationError("A daily has its day's window. Leave both times empty.")
            self.instance.kind = Kind.DAILY
            scheduling.check_day_is_replaceable(Challenge(game=data["game"], day=data["day"]))
            data["opens_at"], data["closes_at"] = dailies.window(data["game"], data["day"])
        if self.data.get("closes_at") and "closes_at" not in self.fields:
            raise forms.ValidationError("A challenge can be extended only while it is open.")
        if not stored or "closes_at" in self.changed_data or "opens_at" in self.changed_data:
            self.instance.lasts_a_day = not (stored or data["closes_at"])
        for name in ("opens_at", "closes_at"):
            if stored and not (data.get(name) and name in self.changed_data):
                data[name] = getattr(stored, name)
        data["opens_at"] = data["opens_at"] or clock.now().replace(second=0, microsecond=0)
        data["closes_at"] = data["closes_at"] or data["opens_at"] + dailies.DAY
        scheduling.check_window(stored, data["opens_at"], data["closes_at"])

    def _settle_deal(self) -> None:
        phrase, exact, deck = (self.cleaned_data[name] for name in ("phrase", "exact", "cards"))
        if deck and (phrase.strip() or exact):
            raise forms.ValidationError("Give either a phrase or 52 cards, not both.")
        if exact and not phrase.strip():
            raise forms.ValidationError("Type the exact seed in the phrase field.")
        if self.stored and not (deck or phrase.strip()):
            return
        if self.stored and self.stored.published:
            raise forms.ValidationError("Only a draft's cards can change.")
        game = self.cleaned_data.get("game", self.instance.game)
        self.deal = scheduling.choose_deal(game, phrase, exact=exact, deck=deck)
        if holder := scheduling.unsealed_with(self.deal.deck):
            self._note_a_right_guess(holder)
            if holder != self.stored:
                raise forms.ValidationError(
                    f"“{holder}” has these very cards and is not sealed. "
                    "One would give away the other."
                )

    def _note_a_right_guess(self, holder: Challenge) -> None:
        """Otherwise this form would confirm guesses at hidden cards, unrecorded."""
        if self.author:
            disclose(holder, self.author)
        StaffAction.objects.create(
            actor=str(self.author or "An operator"),
            subject=f"{holder} ({holder.pk})",
            action="Typed its cards.",
        )


class ReasonForm(forms.Form):
    reason = forms.CharField(max_length=300)
