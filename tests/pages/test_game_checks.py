"""A game with a missing piece stops the site from starting."""

from dataclasses import replace

import pytest
from django.core.management import call_command
from django.core.management.base import SystemCheckError

from apps.engine.games import GAMES as RULES
from apps.engine.summit import Summit
from apps.games.game import TEMPLATES
from apps.games.registry import GAMES


class Ridge(Summit):
    game = "ridge"


def serve():
    """Up to the command's own work, which must not be reached."""
    with pytest.raises(SystemCheckError) as stopped:
        call_command("serve", skip_checks=False)
    return str(stopped.value)


@pytest.fixture(autouse=True)
def _no_server(monkeypatch):
    monkeypatch.setattr(
        "apps.operations.management.commands.serve.Command.handle", lambda *_, **__: None
    )


def test_the_real_games_are_whole():
    assert call_command("serve", skip_checks=False) is None


def test_rules_need_a_game(monkeypatch):
    monkeypatch.setitem(RULES, "ridge", Ridge)
    assert "(games.E001) The engine's game 'ridge' has no Game." in serve()


def test_a_game_needs_its_rules_in_the_engine(monkeypatch):
    monkeypatch.setitem(GAMES, "ridge", replace(GAMES["summit"], rules=Ridge))
    assert "(games.E002) The rules of the game 'ridge' are not in" in serve()


def test_a_game_needs_every_template(monkeypatch):
    monkeypatch.setitem(RULES, "ridge", Ridge)
    monkeypatch.setitem(GAMES, "ridge", replace(GAMES["summit"], rules=Ridge))
    errors = serve()
    assert errors.count("(games.") == len(TEMPLATES)
    assert all(f"has no template games/ridge/{name}.html" in errors for name in TEMPLATES)
