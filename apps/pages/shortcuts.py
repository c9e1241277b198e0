"""The keys of the table, as the guide and the table's help list them."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from apps.games.game import Game, Shortcut


def shortcuts_of(game: Game) -> list[Shortcut]:
    if game.rules.allows_undo:
        undo = _("Undo. Outside practice, not once a card has been revealed")
    else:
        undo = _("Undo, in practice")
    return [
        *game.shortcuts,
        (("←", "→"), _("Go from pile to pile")),
        ((pgettext_lazy("key", "Enter"),), _("Press the pile that you are on")),
        (("U",), undo),
        *([(("H",), _("Ask the coach for a hint, in practice"))] if game.coach else []),
        (("P",), _("Ask for a hint that peeks at the hidden cards, in practice")),
        (("?",), _("Show these keys at the table")),
    ]
