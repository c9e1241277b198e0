"""Addresses that are passed on in chats, which may add capitals or a sentence's punctuation."""

import re

from django.urls import path, register_converter

from apps.games.registry import GAMES
from apps.pages.views import short
from apps.standings.targets import CODE_LENGTH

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


class CodeConverter:
    regex = f"[A-Za-z2-7]{{{CODE_LENGTH}}}" + PUNCTUATION

    def to_python(self, value: str) -> str:
        return value[:CODE_LENGTH]

    def to_url(self, value: str) -> str:
        return value


register_converter(CodeConverter, "code")
register_converter(GameConverter, "game")
register_converter(NumberConverter, "number")

urlpatterns = [
    path("deal/<code:code>", short.deal, name="deal"),
    path("<game:game>/<number:number>", short.daily, name="numbered"),
]
