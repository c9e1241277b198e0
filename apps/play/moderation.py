"""What staff can do to attempts."""

from uuid import UUID

from django.utils.translation import gettext as _

from apps.accounts.models import User
from apps.challenges.models import Challenge, Disclosure
from apps.core.refusals import Forbidden, Malformed, Stale
from apps.core.storage.database import write_transaction
from apps.play import endings
from apps.play.models import Attempt
from apps.play.signals import moderating_result, result_will_change


def disclose(challenge: Challenge, user: User) -> None:
    """Call before showing staff unsealed cards or attempts. Unranks them, unless they finished.

    This writes and then looks for an attempt; a start does the reverse. Since each commits
    before it looks, one sees the other, however they overlap.
    """
    if challenge.sealed:
        return
    Disclosure.objects.get_or_create(user=user, deck=challenge.deck)
    own = Attempt.objects.for_boards().filter(challenge=challenge, user=user)
    own.running().update(unranked=True)


def check_watchable(attempt: Attempt) -> None:
    """Staff could be racing under another name, and a round is soon over."""
    if attempt.waits_for_others:
        raise Forbidden(_("A game in a race can be watched once its round has ended."))


def could_be_unranked(challenge: Challenge, user: User) -> bool:
    """Whether seeing these cards would still cost the user anything."""
    has_seen = Disclosure.objects.filter(user=user, deck=challenge.deck)
    finished = (
        Attempt.objects.for_boards().filter(challenge=challenge, user=user).exclude(ending="")
    )
    return not (challenge.sealed or challenge.voided or has_seen.exists() or finished.exists())


def remove_result(attempt_id: UUID, reason: str) -> Attempt:
    if not reason.strip():
        raise Malformed(_("Give a reason for removing the result."))
    result_will_change.send(Attempt, attempt_id=attempt_id)
    return _set_removal(attempt_id, reason.strip())


def restore_result(attempt_id: UUID) -> Attempt:
    result_will_change.send(Attempt, attempt_id=attempt_id)
    return _set_removal(attempt_id, "")


@write_transaction()
def _set_removal(attempt_id: UUID, reason: str) -> Attempt:
    moderating_result.send(Attempt, attempt_id=attempt_id)
    attempt = endings.locked(attempt_id)
    if not attempt.over:
        raise Stale(_("This attempt is still under way, so it has no result."))
    attempt.removal_reason = reason
    attempt.save(update_fields=["removal_reason"])
    endings.report_result(attempt)
    return attempt
