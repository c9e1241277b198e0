"""Has the solver choose and appraise deals. Loads Numba, so only tasks and commands import it.

Solving happens outside any transaction. Each write is conditional on the cards that were solved.
"""

import logging
from collections.abc import Sequence
from datetime import date
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db.models import F

from apps.challenges import dailies
from apps.challenges.deals import appraisal_fields, deal_fields
from apps.challenges.models import Challenge, Kind, Source
from apps.challenges.studies import keeping_studies
from apps.core import clock
from apps.solver.appraisal import appraise, find_deal

logger = logging.getLogger(__name__)


def prepare_dailies(days: Sequence[date], most: int | None = None) -> None:
    for game, day in undealt(days)[:most]:
        dailies.publish(game, day, winnable_deal(game))
        logger.debug("Prepared %s for %s", game, day)


def undealt(days: Sequence[date]) -> list[tuple[str, date]]:
    dealt = set(Challenge.objects.filter(day__in=days, published=True).values_list("game", "day"))
    return [(game, day) for day in days for game in settings.GAMES if (game, day) not in dealt]


def coming_days() -> list[date]:
    return [clock.today() + dailies.DAY * ahead for ahead in range(settings.DAYS_AHEAD + 1)]


def winnable_deal(game: str) -> dict[str, Any]:
    with keeping_studies():
        seed, appraisal = next(found for found in find_deal(game) if found[1])
    assert appraisal
    return deal_fields(game, seed) | appraisal_fields(appraisal)


def vet_pending() -> None:
    """Finishes what lost tasks left, and redeals the service's unopened dailies that failed."""
    for pending, vet in (
        (Challenge.objects.filter(appraised=False), appraise_challenge),
        (Challenge.objects.exclude(sought_difficulty=""), search_for_deal),
    ):
        for pk in pending.values_list("pk", flat=True):
            try:
                vet(pk)
            except (ValueError, LookupError):
                logger.exception("The solver failed on challenge %s", pk)
    own = Challenge.objects.filter(kind=Kind.DAILY, source=Source.SERVICE, appraised=True)
    for daily in own.unopened().exclude(winnable=True):
        deal = winnable_deal(daily.game)
        own.unopened().filter(pk=daily.pk, deck=daily.deck).update(**deal)


def appraise_challenge(challenge_id: UUID) -> None:
    pending = Challenge.objects.filter(pk=challenge_id, appraised=False)
    if challenge := pending.first():
        with keeping_studies():
            findings = appraisal_fields(appraise(challenge.game, challenge.cards))
        pending.filter(game=challenge.game, deck=challenge.deck).update(**findings)


def search_for_deal(challenge_id: UUID) -> None:
    """Gives a draft a winnable deal of the difficulty that it seeks, counting the tries."""
    drafts = Challenge.objects.filter(pk=challenge_id, published=False)
    draft = drafts.exclude(sought_difficulty="").first()
    if draft is None:
        return
    still_wanted = drafts.filter(game=draft.game, sought_difficulty=draft.sought_difficulty)
    for seed, appraisal in find_deal(draft.game, draft.sought_difficulty):
        if not still_wanted.update(deals_tried=F("deals_tried") + 1):
            return
        if appraisal:
            deal = deal_fields(draft.game, seed) | appraisal_fields(appraisal)
            still_wanted.update(**deal, source=Source.SECRET, known=False, sought_difficulty="")
