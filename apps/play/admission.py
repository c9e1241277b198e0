from django.http import HttpRequest

from apps.accounts.players import Player, enrolled_player_of, player_of
from apps.core import limits


def admit_to_new_deal(request: HttpRequest) -> Player:
    """The address is counted first, so that a refused guest leaves no session behind."""
    limits.NEW_DEALS_BY_ADDRESS.spend(player_of(request).address)
    player = enrolled_player_of(request)
    limits.NEW_DEALS.spend(player.key)
    return player
