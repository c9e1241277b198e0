from django.conf import settings

from apps.games.game import Game
from apps.games.summit import SUMMIT
from apps.games.sunflower import SUNFLOWER

GAMES: dict[str, Game] = {game.id: game for game in (SUMMIT, SUNFLOWER)}


def offered_games() -> list[Game]:
    """Those that this site has not switched off."""
    return [GAMES[game] for game in settings.GAMES]


def game_choices() -> list[tuple[str, str]]:
    """A function, so that a new game needs no migration."""
    return [(game.id, game.title) for game in GAMES.values()]


def offered_game_choices() -> list[tuple[str, str]]:
    return [(game.id, game.title) for game in offered_games()]
