"""A game with a missing piece stops the site from starting."""

from typing import Any

from django.core.checks import Error
from django.template import TemplateDoesNotExist
from django.template.loader import get_template

from apps.engine.games import GAMES as RULES
from apps.games.registry import GAMES


def check_games(**_: Any) -> list[Error]:
    unknown_to_site = [
        Error(
            f"The engine's game {game_id!r} has no Game.",
            hint="Add one to apps/games/registry.py.",
            id="games.E001",
        )
        for game_id in RULES
        if game_id not in GAMES
    ]
    unknown_to_engine = [
        Error(
            f"The rules of the game {game_id!r} are not in the engine's registry.",
            hint="Add them to apps/engine/games.py.",
            id="games.E002",
        )
        for game_id, game in GAMES.items()
        if RULES.get(game_id) is not game.rules
    ]
    missing_templates = [
        Error(
            f"The game {game_id!r} has no template {name}.",
            hint="Add it under apps/games/templates.",
            id="games.E003",
        )
        for game_id, game in GAMES.items()
        for name in game.templates.values()
        if not _exists(name)
    ]
    return unknown_to_site + unknown_to_engine + missing_templates


def _exists(template: str) -> bool:
    try:
        get_template(template)
    except TemplateDoesNotExist:
        return False
    return True
