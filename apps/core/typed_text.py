"""For a name or a title that someone types."""

import unicodedata

import regex

# The last is the blank Braille pattern.
_VISIBLE = regex.compile(r"[^\p{Default_Ignorable_Code_Point}\p{Z}\p{M}\p{Cf}\u2800]")


def tidied(typed: str) -> str:
    return " ".join(unicodedata.normalize("NFC", typed).split())


def has_control_characters(text: str) -> bool:
    return any(unicodedata.category(character) in ("Cc", "Cs") for character in text)


def is_visible(text: str) -> bool:
    return bool(_VISIBLE.search(text))


def runs_leftwards(text: str) -> bool:
    """Unless it is fenced off, such a name changes places with the figure after it."""
    return any(unicodedata.bidirectional(character) in ("R", "AL") for character in text)
