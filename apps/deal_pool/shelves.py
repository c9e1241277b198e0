"""The deals that free play chooses from. They are kept apart, so races never wait because of it.

A shelf that somebody has asked for is filled at once. The others get a few deals, and then one
at each sweep, so a site where nobody chooses does little work for them.
"""

from itertools import product
from typing import NamedTuple

from django.conf import settings
from django.core.cache import cache
from django.db.models import Count
from django.utils.translation import gettext as _

from apps.core.queueing import enqueue_once, send_once
from apps.core.refusals import Unavailable
from apps.core.storage.database import write_transaction
from apps.deal_pool import tasks
from apps.deal_pool.models import Choice, Deal

FEW, FULL = 3, 40
ASKED_FOR_SECONDS = 600


class Shelf(NamedTuple):
    game: str
    choice: str

    @property
    def asked_key(self) -> str:
        return f"shelf_asked:{self.game}:{self.choice}"


@write_transaction()
def take(game: str, choice: str) -> Deal:
    """Each only once. If the caller's transaction fails, it is put back."""
    cache.set(Shelf(game, choice).asked_key, True, ASKED_FOR_SECONDS)
    free = Deal.objects.select_for_update(skip_locked=True).filter(game=game, choice=choice)
    deal = free.order_by("pk").first()
    if deal is None:
        send_once(tasks.restock)  # The refusal undoes the transaction, so no commit will come.
        raise Unavailable(_("More deals of this kind are still being prepared."), retry_after=2)
    Deal.objects.filter(pk=deal.pk).delete()
    restock_soon()
    return deal


def restock_soon() -> None:
    enqueue_once(tasks.restock)


def short() -> list[Shelf]:
    """Those that are not full, the emptiest first."""
    return list(_stocks())


def urgent() -> list[Shelf]:
    """Those of them that should not wait for a sweep."""
    return [
        shelf for shelf, stock in _stocks().items() if stock < FEW or cache.get(shelf.asked_key)
    ]


def _stocks() -> dict[Shelf, int]:
    rows = Deal.objects.values_list("game", "choice").annotate(Count("pk"))
    counts = {Shelf(game, choice): count for game, choice, count in rows}
    shelves = map(Shelf._make, product(settings.GAMES, Choice.values))
    stocks = sorted((counts.get(shelf, 0), shelf) for shelf in shelves)
    return {shelf: stock for stock, shelf in stocks if stock < FULL}
