"""Tells a player why a game of theirs counts for less than they would expect."""

from django.utils.translation import gettext as _

from apps.play.models import Attempt


def exclusion_of(attempt: Attempt) -> str | None:
    """For its player's eyes only, since it may hold the reason for a removal."""
    if not attempt.mode_rules.has_result:
        return None
    if attempt.challenge and attempt.challenge.voided:
        text = _("This game does not count, because its deal was cancelled: %(reason)s")
        return text % {"reason": attempt.challenge.void_reason}
    if attempt.removal_reason:
        text = _("This result was removed, and does not count: %(reason)s")
        return text % {"reason": attempt.removal_reason}
    if attempt.unranked:
        return _(
            "This game is not ranked, because you had seen what only staff can see of its deal."
        )
    if attempt.over and not attempt.seq:
        return _("This game ended before its first move, so it does not count.")
    if attempt.adopted:
        return _("You began this game as a guest, so it counts only for your best score.")
    return None
