"""Standings as a CSV file that a spreadsheet opens rightly by a double click."""

import csv
import io
import re
import unicodedata
from typing import IO, NamedTuple

import regex
from django.conf.locale import LANG_INFO
from django.utils.formats import get_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from apps.exports.shape import Figure, Table

LONGEST_FILE_NAME = 60


class Marks(NamedTuple):
    separator: str
    decimal: str


POINT, COMMA = Marks(",", "."), Marks(";", ",")
# The regions that differ from the rest of their language.
_REGIONS = dict.fromkeys(("ch", "li"), Marks(";", ".")) | dict.fromkeys(
    ("419", "do", "gt", "hn", "mx", "ni", "pa", "pe", "pr", "sv", "us"), POINT
)

# In English, German, Spanish and French. A date needs only a month's first three letters.
_MONTHS = """january february march april may june july august september october november december
januar februar märz mrz mai juni juli oktober dezember enero febrero marzo abril mayo junio julio
agosto septiembre octubre noviembre diciembre janvier février mars avril juin juillet août
septembre octobre novembre décembre"""
_MONTH = "|".join(sorted({name[:n] for name in _MONTHS.split() for n in range(3, len(name) + 1)}))
_NOT_TEXT = re.compile(
    rf"""
    [=+\-@\u2212'].*
    | true | false | wahr | falsch | verdadero | falso | vrai | faux
    | \d [\d\s.,:/%-]* (?: (?: [et] | [ap]m? | {_MONTH} ) [\d\s.,:/+-]* )?
    | (?: {_MONTH} ) [\s.,/-]* \d [\d\s.,/-]*
    """,
    re.VERBOSE | re.DOTALL,
)


def marks_for(language: str) -> Marks:
    """What a spreadsheet expects on a device that is set to this language, such as `es-MX`."""
    base, *rest = language.lower().split("-")
    if base not in LANG_INFO or get_format("DECIMAL_SEPARATOR", base, use_l10n=True) != ",":
        return POINT
    return _REGIONS.get(rest[-1], COMMA) if rest else COMMA


def write_csv(table: Table, marks: Marks, file: IO[bytes]) -> None:
    """Excel takes a file for UTF-8 only if it starts with the byte order mark."""
    text = io.TextIOWrapper(file, "utf-8-sig", newline="")
    # LibreOffice splits at commas and semicolons alike, unless they are quoted.
    writer = csv.writer(text, delimiter=marks.separator, quoting=csv.QUOTE_NONNUMERIC)
    yes, no = _("Yes"), _("No")

    def cell(figure: Figure) -> Figure | str:
        if isinstance(figure, bool):
            return yes if figure else no
        if figure is None or figure == int(figure):
            return figure if figure is None else int(figure)
        return figure if marks.decimal == "." else str(figure).replace(".", marks.decimal)

    writer.writerow([pgettext("on a leaderboard", "Rank"), _("Player"), *table.headings, _("Bot")])
    for rank, player, bot, figures in table.rows(None):
        writer.writerow([rank, as_text(player), *map(cell, figures), cell(bot)])
    text.detach()


def as_text(name: str) -> str:
    """Quotes do not stop a spreadsheet from reading a formula, a number or a date. This does."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    starts_unseen = plain[:1].isspace() or not plain[:1].isprintable()
    return f"'{name}" if starts_unseen or _NOT_TEXT.fullmatch(plain) else name


def file_name(table: Table) -> str:
    """Only letters and digits of the title are kept, so it suits any header and file system."""
    words = regex.findall(r"[\p{L}\p{N}][\p{L}\p{M}\p{N}]*", table.title)
    return f"{'-'.join(words)[:LONGEST_FILE_NAME].rstrip('-') or 'standings'}.csv"
