"""Sets up a challenge for a member of staff, and notes which cards they have thereby seen."""

from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext as _

from apps.accounts.models import User
from apps.challenges import proposals, scheduling
from apps.challenges.models import Challenge, Disclosure
from apps.core.refusals import Forbidden
from apps.play.models import Attempt
from apps.play.moderation import disclose
from apps.staff.models import StaffAction


@dataclass(frozen=True)
class Draft:
    """A proposal that has passed its checks. With no author, it comes from an operator."""

    challenge: Challenge
    deck: scheduling.ChosenDeck | None
    author: User | None


def check(proposal: proposals.Proposal, stored: Challenge | None, author: User | None) -> Draft:
    challenge = proposals.challenge_from(proposal, stored)
    chosen = proposals.deck_from(proposal, stored)
    if chosen and (holder := scheduling.unsealed_with(chosen.deck)):
        if not stored and _is_sent_again(proposal, holder, author):
            challenge.pk = holder.pk
            return Draft(challenge, None, author)
        _note_a_right_guess(holder, author)
        if holder != stored:
            raise Forbidden(
                _(
                    "“%(title)s” has these very cards and is not sealed. "
                    "One would give away the other."
                )
                % {"title": holder}
            )
    return Draft(challenge, chosen, author)


@transaction.atomic
def save(draft: Draft) -> Challenge:
    seen = draft.deck.deck if draft.deck and draft.deck.is_seen_by_its_author else ()
    played = Attempt.objects.filter(deck=" ".join(seen), challenge=None)
    challenge = scheduling.save(draft.challenge, draft.deck, known=bool(seen) and played.exists())
    if draft.author and seen:
        disclose(challenge, draft.author)
    return challenge


def _is_sent_again(proposal: proposals.Proposal, holder: Challenge, author: User | None) -> bool:
    """After Back and Save, the draft that has these cards is the author's own."""
    is_same = not holder.published and (holder.game, holder.day) == (proposal.game, proposal.day)
    return is_same and Disclosure.objects.filter(user=author, deck=holder.deck).exists()


def _note_a_right_guess(holder: Challenge, author: User | None) -> None:
    """Otherwise the check would confirm guesses at hidden cards, and nobody would know."""
    if author:
        disclose(holder, author)
    StaffAction.objects.create(
        actor=str(author or _("An operator")),
        subject=f"{holder} ({holder.pk})",
        action=_("Typed its cards."),
    )
