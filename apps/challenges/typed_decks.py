"""Reads the cards that staff paste, which may follow the deck or a picture of the table."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from apps.core.refusals import Malformed
from apps.engine import errors
from apps.engine.cards import PACK
from apps.engine.decks import Deck, parse_deck, words_of
from apps.games.registry import GAMES


class Layout(models.TextChoices):
    ORDER = "order", _("In dealing order")
    COLUMNS = "columns", _("Column by column, from the back of each, and then the rest in order")


def read_deck(game: str, text: str, layout: str = "") -> Deck:
    try:
        typed = parse_deck(text)
    except errors.Malformed as error:
        raise Malformed(str(error)) from None
    # Dealing the unshuffled pack shows where in the deck each place of a column comes from.
    columns = [[*map(PACK.index, column)] for column in GAMES[game].rules.deal(PACK).columns]
    if not layout and _has_a_line_for_each(columns, text):
        raise Malformed(
            _(
                "Some of these lines are as long as the columns. Choose a layout, to say whether "
                "the cards are in dealing order or column by column. Columns must come first."
            )
        )
    if layout != Layout.COLUMNS:
        return typed
    places = [place for column in columns for place in column]
    places += sorted(set(range(len(PACK))) - set(places))
    return tuple(card for _place, card in sorted(zip(places, typed, strict=True)))


def _has_a_line_for_each(columns: list[list[int]], text: str) -> bool:
    lengths = [len(words) for line in text.splitlines() if (words := words_of(line))]
    wanted = [len(column) for column in columns]
    return bool(wanted) and any(
        lengths[at : at + len(wanted)] == wanted for at in range(len(lengths))
    )
