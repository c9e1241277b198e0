"""The engine's messages are English until a program supplies translations.

The functions have gettext's names, so that `makemessages` finds their text.
"""

from gettext import NullTranslations
from typing import Protocol


class Translations(Protocol):
    def gettext(self, message: str, /) -> str: ...

    def ngettext(self, singular: str, plural: str, number: int, /) -> str: ...


_translations: Translations = NullTranslations()


def translate_with(translations: Translations) -> None:
    """Applies to the whole process. Each message is looked up at the moment it is made."""
    global _translations
    _translations = translations


def gettext(message: str) -> str:
    return _translations.gettext(message)


def ngettext(singular: str, plural: str, number: int) -> str:
    return _translations.ngettext(singular, plural, number)


def gettext_noop(message: str) -> str:
    """Marks a constant for translation. Whoever shows it passes it to `gettext`."""
    return message
