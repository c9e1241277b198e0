"""Free deals that are asked for as winnable or easy. Each choice is counted by itself."""

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from apps.accounts.players import Player
from apps.core import limits
from apps.deal_pool import shelves
from apps.deal_pool.models import Choice, Deal

# What a free deal is called in the API when nothing was chosen.
ANY = "any"
DEALS = (ANY, *Choice.values)

# In place of the mode's own.
HEADINGS: dict[str | None, StrOrPromise] = {
    Choice.WINNABLE: _("Winnable deal"),
    Choice.EASY: _("Easy deal"),
}
SHARE_LABELS: dict[str | None, StrOrPromise] = {
    Choice.WINNABLE: _("winnable deal"),
    Choice.EASY: _("easy deal"),
}


def take(player: Player, game: str, choice: str) -> Deal:
    """Call in a transaction, which a limit undoes. Waiting for an empty shelf spends nothing."""
    deal = shelves.take(game, choice)
    limits.CHOSEN_DEALS.spend(player.key)
    limits.CHOSEN_DEALS_AN_HOUR.spend(player.key)
    limits.CHOSEN_DEALS_BY_ADDRESS.spend(player.address)
    return deal
