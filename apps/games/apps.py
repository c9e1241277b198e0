from django.apps import AppConfig
from django.core import checks
from django.utils import translation

from apps.engine.translation import translate_with


class GamesConfig(AppConfig):
    name = "apps.games"

    def ready(self) -> None:
        from apps.games.checks import check_games

        checks.register(check_games)
        translate_with(translation)
