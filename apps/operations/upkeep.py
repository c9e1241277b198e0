"""The sweep asks the database what is due, so a missed or doubled run repairs itself."""

import logging

from django.conf import settings

from apps.challenges import dailies, vetting
from apps.core import clock
from apps.operations import backlog

logger = logging.getLogger(__name__)


def sweep() -> None:
    """All that is due, at once. The task of this name takes the deals and the backlog in turns."""
    prepare_deals()
    backlog.work()
    backlog.weigh_evidence()


def prepare_deals(most_ahead: int | None = None) -> bool:
    """False if a step failed. The others are still taken."""

    def prepare_coming_days() -> None:
        vetting.prepare_dailies(vetting.coming_days(), most_ahead)

    has_failed = False
    for step in (prepare_today, prepare_coming_days, vetting.vet_pending):
        try:
            step()
        except Exception:
            logger.exception("The sweep failed in %s", step.__name__)
            has_failed = True
    return not has_failed


def prepare_today() -> None:
    for game in settings.GAMES:
        dailies.retime(game)
    vetting.prepare_dailies([clock.today()])


def deals_due() -> int:
    return len(vetting.undealt(vetting.coming_days()))
