"""Reads the catalogues in `apps/locale`, and says what is wrong with an entry."""

import re
from collections import Counter
from pathlib import Path

import polib

FOLDER = Path(__file__).parents[2] / "apps" / "locale"
DOMAINS = ("django", "djangojs")

PLACEHOLDER = re.compile(r"%%|%(?:\(\w+\))?[\d.]*[sdrf]|\{[\w:]*\}")
TAG = re.compile(r"<[^>]*>")


def path_of(language, domain, suffix=".po"):
    return FOLDER / language / "LC_MESSAGES" / f"{domain}{suffix}"


def entries(path):
    """By context, singular and plural."""
    read = polib.mofile if path.suffix == ".mo" else polib.pofile
    found = (entry for entry in read(str(path)) if not entry.obsolete)
    return {(each.msgctxt or "", each.msgid, each.msgid_plural or ""): each for each in found}


def forms(entry):
    if entry.msgid_plural:
        return [text for _, text in sorted(entry.msgstr_plural.items())]
    return [entry.msgstr]


def faults(entry):
    english = [entry.msgid, entry.msgid_plural or entry.msgid]
    if entry.fuzzy:
        yield "fuzzy"
    for text in forms(entry):
        if not text.strip():
            yield "empty"
            continue
        if _placeholders(text) not in map(_placeholders, english):
            yield "other placeholders"
        if Counter(TAG.findall(text)) not in (Counter(TAG.findall(each)) for each in english):
            yield "other tags"
        if text.count('"') > max(each.count('"') for each in english):
            yield "a straight quotation mark"
        if "python-format" in entry.flags and "%" in PLACEHOLDER.sub("", text):
            yield "a lone percent sign"


def _placeholders(text):
    return set(PLACEHOLDER.findall(text)) - {"%%"}
