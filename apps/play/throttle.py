from django.http import HttpRequest

from apps.accounts.players import Player, enrolled_player_of, player_of
from apps.core import limits


def throttle_new_deal(request: HttpRequest) -> Player:
    """Enrols last, so that a refused guest leaves no session behind."""
    player = player_of(request)
    limits.NEW_DEALS_BY_ADDRESS.spend(player.address)
    if player.user_id or player.guest_id:
        limits.NEW_DEALS.spend(player.key)
        limits.NEW_DEALS_A_DAY.spend(player.key)
    # Counts only what is granted, and guests apart, so that one script cannot lock out a school.
    kind = "accounts" if player.user_id else "guests"
    limits.NEW_DEALS_A_DAY_BY_ADDRESS.spend(f"{kind}@{player.address}")
    return enrolled_player_of(request)


def throttle_replay(player: Player) -> Player:
    """Replaying a long game takes as long as several pages."""
    limits.REPLAYS.spend(player.key)
    limits.REPLAYS_BY_ADDRESS.spend(player.address)
    return player
