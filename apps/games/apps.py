from django.apps import AppConfig
from django.utils import translation

from apps.engine.translation import translate_with


class GamesConfig(AppConfig):
    name = "apps.games"

    def ready(self) -> None:
        translate_with(translation)
