"""Addresses that are passed on in chats, which may add capitals or a sentence's punctuation."""

import re

from django.urls import path, register_converter

from apps.games.registry import GAMES
from apps.pages.views import short

PUNCTUATION = r"[\W_]*"


class GameConverter:
    regex = "[A-Za-z][A-Za-z0-9_-]*"

    def to_python(self, value: str) -> str:
        if value.lower() not in GAMES:
            raise ValueError
        return value.lower()

    def to_url(self, value: str) -> str:
        return value


class NumberConverter:
    regex = "#?[0-9]{1,9}" + PUNCTUATION

    def to_python(self, value: str) -> int:
        return int(re.sub("[^0-9]", "", value))

    def to_url(self, value: int) -> str:
        return str(value)


register_converter(GameConverter, "game")
register_converter(NumberConverter, "number")

urlpatterns = [
    path("<game:game>/<number:number>", short.daily, name="numbered"),
]
