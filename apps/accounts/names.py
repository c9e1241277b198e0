"""Usernames: welcome in any one script, and never a lookalike of another."""

import unicodedata
from functools import cache

import regex
from confusable_homoglyphs import categories, confusables
from django.core.exceptions import ValidationError
from django.utils.text import get_text_list
from django.utils.translation import gettext as _

MAX_NAME_LENGTH = 40

_SHAPE = regex.compile(r"[\p{L}\p{Nd}_][\p{L}\p{M}\p{Nd}_.\-]*")
_NEVER_ALLOWED = regex.compile(r"^[^\p{L}\p{Nd}_]+|[^\p{L}\p{M}\p{Nd}_.\-]")
_INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
_NEUTRAL_SCRIPTS = {"COMMON", "INHERITED"}
_WRITTEN_TOGETHER = ({"HAN", "HIRAGANA", "KATAKANA"}, {"HAN", "HANGUL"}, {"HAN", "BOPOMOFO"})


def normalised(name: str) -> str:
    """One spelling for what keyboards and clipboards write in several."""
    return unicodedata.normalize("NFKC", _INVISIBLE.sub("", name)).strip()


def folded(name: str) -> str:
    """The same for every letter case of a name. Names are looked up by this.

    Turkish pairs a dotted I with i, and I with a dotless one, so all four count as one letter.
    """
    return folded_by_release_1(name).replace("i\u0307", "i").replace("\u0131", "i")


def folded_by_release_1(name: str) -> str:
    """Still the key of an account whose `folded` name another already had."""
    return normalised(normalised(name).casefold())


def skeleton(name: str) -> str:
    """The same for names that look alike, after Unicode's confusables (UTS #39)."""
    return _prototypes(_prototypes(normalised(name)).casefold()).casefold()


def tidied(name: str) -> str:
    """Without the spaces, apostrophes and the like that people put in their names."""
    return _NEVER_ALLOWED.sub("", name)[:MAX_NAME_LENGTH]


def validate_name(name: str) -> None:
    if " " in name and _SHAPE.fullmatch(name.replace(" ", "")):
        raise ValidationError(_("A name has no spaces."))
    if not _SHAPE.fullmatch(name) or len(name) > MAX_NAME_LENGTH:
        raise ValidationError(
            _(
                "Use up to %(most)d letters, digits and underscores, with no spaces. "
                "Dots and hyphens may follow the first character."
            )
            % {"most": MAX_NAME_LENGTH}
        )
    scripts = categories.unique_aliases(name) - _NEUTRAL_SCRIPTS
    if len(scripts) > 1 and not any(scripts <= together for together in _WRITTEN_TOGETHER):
        mixed = get_text_list(sorted(script.title() for script in scripts), _("and"))
        raise ValidationError(
            _("Write the name in one script. This one mixes %(scripts)s.") % {"scripts": mixed}
        )


VALIDATORS = [validate_name]


def _prototypes(text: str) -> str:
    return "".join(map(_prototype, unicodedata.normalize("NFD", text)))


@cache
def _prototype(character: str) -> str:
    """The library links each character with its prototype both ways; the prototype is the hub."""
    links = confusables.confusables_data
    # It also wraps right-to-left characters in direction marks.
    key = character if character in links else f"\u200e{character}\u200e"
    if key not in links:
        return character
    family = [key, *(link["c"] for link in links[key])]
    hub: str = max(family, key=lambda member: (len(links.get(member, ())), member))
    return unicodedata.normalize("NFD", hub.strip("\u200e"))
