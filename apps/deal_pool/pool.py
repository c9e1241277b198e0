"""Deals that are ready for races, so that no request waits for the solver."""

from django.conf import settings
from django.utils.translation import gettext as _

from apps.core.queueing import enqueue_once, send_once
from apps.core.refusals import Unavailable
from apps.core.storage.database import write_transaction
from apps.deal_pool import tasks
from apps.deal_pool.models import Deal
from apps.deal_pool.signals import counting_demand

# Of each game: how many are kept beyond those that will soon be taken, and how many at most.
SPARE, MOST = 15, 500


@write_transaction()
def take(game: str, count: int) -> list[Deal]:
    """All or none, and each only once. If the caller's transaction fails, they are put back."""
    free = Deal.objects.for_races().select_for_update(skip_locked=True).filter(game=game)
    deals = list(free.order_by("pk")[:count])
    if len(deals) < count:
        send_once(tasks.refill)  # The refusal undoes the transaction, so no commit will come.
        message = _("The deals are still being prepared. Try again in a few seconds.")
        raise Unavailable(message, retry_after=2)
    Deal.objects.filter(pk__in=[deal.pk for deal in deals]).delete()
    refill_soon()
    return deals


def refill_soon() -> None:
    """Call when demand has grown."""
    enqueue_once(tasks.refill)


def games_in_need() -> list[str]:
    """Those that have fewer deals than they should, the emptiest first."""
    stocks = {game: stock_of(game) for game in settings.GAMES}
    return [game for game in sorted(stocks, key=stocks.__getitem__) if stocks[game] < wanted(game)]


def stock_of(game: str) -> int:
    return Deal.objects.for_races().filter(game=game).count()


def wanted(game: str) -> int:
    answers = counting_demand.send(Deal, game=game)
    return min(SPARE + sum(int(count or 0) for _receiver, count in answers), MOST)


def discard_all() -> None:
    """For a restored backup, whose deals may have been played and published since it was made."""
    Deal.objects.all().delete()
