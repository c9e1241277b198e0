"""A screen's script in another language: the built one, with its messages replaced.

So a reader fetches one file, which holds that screen's messages and no English. The build leaves
each call to `gettext` and its kin under its own name, for this module to find.
"""

import json
import re
from functools import lru_cache
from pathlib import Path
from typing import Any

from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation.trans_real import DjangoTranslation
from django.views.i18n import JavaScriptCatalog

from apps.core.web import version

SOURCE_LANGUAGE = "en"

# Its context, its text and its plural. The first and last may be empty.
Message = tuple[str, str, str]

_STRING = r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`(?:[^`\\]|\\.)*`"""
_CALL = re.compile(rf"\.gettext\(({_STRING})|\.([np])gettext\(({_STRING}),({_STRING})")
_ESCAPE = re.compile(r"\\(?:x(\w\w)|u\{(\w+)\}|u(\w{4})|(.))")


def address(name: str) -> str:
    """In the current language. It changes with the script, and with any translation."""
    if (language := get_language()) == SOURCE_LANGUAGE:
        return static(f"bundle/{name}.js")
    return reverse("script", args=[name, f"{language}_{version.current()}"])


def built(name: str) -> str | None:
    """The path of the English script."""
    return finders.find(f"bundle/{name}.js")


def messages(language: str) -> dict[str, Any]:
    """By their English, after any context. A plural is a list of its forms."""
    return _catalogue(language).get_catalog()


def marked_in(script: str) -> list[Message]:
    return [_message(call) for call in _CALL.finditer(script)]


def translate(script: str, language: str) -> str:
    translated = messages(language)

    def replace(call: re.Match[str]) -> str:
        context, text, plural = _message(call)
        found = translated.get(f"{context}\x04{text}" if context else text, text)
        if plural:
            return f".choose({_literal(found)}" if isinstance(found, list) else call[0]
        return f".gettext({_literal(found[0] if isinstance(found, list) else found)}"

    rule = _catalogue(language).get_plural() or "n != 1"
    return f'"use strict";var pluralForm=n=>+({rule});{_CALL.sub(replace, script)}'


@lru_cache(maxsize=100)
def in_language(name: str, language: str) -> str:
    return translate(Path(str(built(name))).read_text(encoding="utf-8"), language)


def _catalogue(language: str) -> JavaScriptCatalog:
    """Only the site's own messages, and none of the admin's."""
    catalogue = JavaScriptCatalog()
    catalogue.translation = DjangoTranslation(language, "djangojs", localedirs=[])
    return catalogue


def _message(call: re.Match[str]) -> Message:
    if call[1]:
        return "", _text(call[1]), ""
    first, second = _text(call[3]), _text(call[4])
    return (first, second, "") if call[2] == "p" else ("", first, second)


def _text(literal: str) -> str:
    def character(escape: re.Match[str]) -> str:
        if code := escape[1] or escape[2] or escape[3]:
            return chr(int(code, 16))
        return {"n": "\n", "t": "\t"}.get(escape[4], escape[4])

    return _ESCAPE.sub(character, literal[1:-1])


def _literal(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
