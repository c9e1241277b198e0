from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from apps.accounts.players import Player
from apps.challenges import scheduling, voiding
from apps.challenges.models import Challenge, Difficulty, Disclosure
from apps.games.registry import GAMES
from apps.play.moderation import could_be_unranked, disclose
from apps.play.starts import practise_deal
from apps.staff.views import questions
from apps.staff.views.base import Question, StaffPage, face_up


class ChallengePage(StaffPage):
    """The solver's verdict on a challenge, and all that staff can do with it."""

    template = "staff/challenge.html"
    buttons = ("publish", "unpublish", "search", "reveal", "test_play", "void", "reword")

    def challenge(self) -> Challenge:
        return get_object_or_404(Challenge, pk=self.kwargs["id"])

    def context(self) -> dict[str, Any]:
        challenge = self.challenge()
        seen = Disclosure.objects.filter(deck=challenge.deck)
        return {
            "title": challenge.display_title,
            "challenge": challenge,
            "difficulties": Difficulty.choices,
            "hides_par": could_be_unranked(challenge, self.staff),
            "seen_by": seen.values_list("user__username", flat=True),
            **(_secrets_of(challenge) if challenge.sealed else {}),
        }

    def question(self, button: str) -> Question | None:
        challenge = self.challenge()
        match button:
            case "publish" if not challenge.published:
                return questions.before_publishing(challenge)
            case "search":
                return questions.before_searching(challenge)
            case "reveal" | "test_play":
                return questions.before_disclosing(challenge, self.staff)
            case "void" if not challenge.voided:
                return questions.before_voiding(self.reason())
        return None

    def publish(self) -> None:
        confirmed = "unproved" in self.request.POST
        challenge = scheduling.publish(self.challenge().pk, even_if_unproved=confirmed)
        self.log(
            challenge, _("Published.") if challenge.winnable else _("Published, though unproved.")
        )

    def unpublish(self) -> None:
        scheduling.return_to_draft(self.challenge().pk)
        self.log(self.challenge(), _("Made it a draft again."))

    def search(self) -> None:
        difficulty = self.request.POST.get("difficulty", "")
        scheduling.find_me_a_deal(self.challenge().pk, difficulty)
        self.log(
            self.challenge(),
            _("Asked for a deal of this difficulty: %(difficulty)s.")
            % {"difficulty": Difficulty(difficulty).label},
        )

    def reveal(self) -> HttpResponse:
        return self.show(**_secrets_of(self._disclosed(_("Looked at the cards."))))

    def test_play(self) -> HttpResponse:
        attempt = practise_deal(Player(self.staff.pk), self._disclosed(_("Began a test play.")))
        return redirect(f"/attempts/{attempt.pk}/")

    def void(self) -> None:
        voiding.void(self.challenge().pk, self.reason())
        self.log(self.challenge(), _("Voided: %(reason)s") % {"reason": self.reason()})

    def reword(self) -> None:
        voiding.correct_reason(self.challenge().pk, self.reason())
        done = _("Changed the reason for voiding: %(reason)s") % {"reason": self.reason()}
        self.log(self.challenge(), done)

    def _disclosed(self, action: str) -> Challenge:
        challenge = self.challenge()
        disclose(challenge, self.staff)
        self.log(challenge, action)
        return challenge


def _secrets_of(challenge: Challenge) -> dict[str, Any]:
    layout = face_up(GAMES[challenge.game].rules.deal(challenge.cards))
    return {"layout": layout, "seed": challenge.seed, "deck": challenge.deck}
