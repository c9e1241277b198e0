from django.http import HttpRequest

from apps.accounts.players import Player, enrolled_player_of, player_of
from apps.core import limits


def admit_to_new_deal(request: HttpRequest) -> Player:
    """The address is counted first, so that a refused guest leaves no session behind."""
    address = player_of(request).address
    limits.NEW_DEALS_BY_ADDRESS.spend(address)
    limits.DAILY_DEALS_BY_ADDRESS.spend(address)
    player = enrolled_player_of(request)
    limits.NEW_DEALS.spend(player.key)
    limits.DAILY_DEALS.spend(player.key)
    return player


def admit_to_replay(request: HttpRequest) -> Player:
    """Replaying a long game takes as long as several pages."""
    player = player_of(request)
    limits.REPLAYS_BY_ADDRESS.spend(player.address)
    limits.REPLAYS.spend(player.key)
    return player
