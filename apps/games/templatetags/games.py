from typing import Any

from django import template

from apps.engine.cards import name_of
from apps.games.game import Game
from apps.games.registry import GAMES, offered_games

register = template.Library()

register.simple_tag(offered_games)
register.filter("card_name", name_of)


@register.filter
def as_game(game_id: str) -> Game:
    return GAMES[game_id]


@register.inclusion_tag("games/cards.html")
def cards(text: str) -> dict[str, Any]:
    """Draws `7S 8H* ?`: a star is the gold outline, and a question mark a face-down card."""
    return {"cards": [(word.strip("*?"), word.endswith("*")) for word in text.split()]}
