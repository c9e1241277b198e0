"""What staff are told before a step that cannot be undone. Each is None if this one can be."""

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from apps.accounts.models import User
from apps.challenges.models import Challenge, Source
from apps.core import clock
from apps.play.moderation import could_be_unranked
from apps.staff.views.base import Question


def before_publishing(draft: Challenge) -> Question | None:
    effects = []
    if draft.day and Challenge.objects.dailies(draft.game).filter(day=draft.day, voided_at=None):
        effects.append(_("The deal that this day has now will be deleted."))
    if draft.opens_at <= clock.now():
        effects.append(_("It will open to players at once. After that it can only be voided."))
        if not (draft.lasts_a_day or draft.day):
            closes = date_format(timezone.localtime(draft.closes_at), _("j F Y, H:i T"))
            effects.append(_("It will close on %(time)s, and no sooner.") % {"time": closes})
    return Question(" ".join(effects), _("Yes, publish it")) if effects else None


def before_searching(draft: Challenge) -> Question | None:
    if draft.source in (Source.SECRET, Source.SERVICE):
        return None
    effect = _("The cards or the phrase that were typed in will be replaced by a secret deal.")
    return Question(effect, _("Yes, replace the cards"))


def before_disclosing(challenge: Challenge, staff: User) -> Question | None:
    if not could_be_unranked(challenge, staff):
        return None
    effect = _("You will have seen secret cards, so your own game at this deal will not be ranked.")
    return Question(effect, _("Yes, give up my ranking"))


def before_voiding(reason: str) -> Question:
    effect = _(
        "Play will stop, and every result will leave the board and all statistics. Players will "
        "be given this reason: %(reason)s"
    )
    return Question(effect % {"reason": reason}, _("Yes, void it"))
