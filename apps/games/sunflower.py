from decimal import Decimal

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext, pgettext_lazy
from rest_framework import serializers

from apps.engine.cards import PACK
from apps.engine.position import Move
from apps.engine.sunflower import Sunflower
from apps.games.game import Comparison, Game, PublishedFigures, Switch
from apps.games.serializers import MistakeSerializer, MovesField
from apps.games.sunflower_coach import COACH
from apps.games.sunflower_scenery import prairie
from apps.games.sunflower_story import tell_story


def _suspicious_result(
    par: int | None, fair_score: int | None, best_line: list[Move]
) -> tuple[int, int] | None:
    """It has no par. Its match is a win as short as the solver's, which saw every card."""
    return (len(PACK), len(best_line)) if best_line else None


def _describe_result(score: int, moves: int, won: bool) -> str:
    if won:
        return ngettext(
            "52 of 52 cards 🚩 in %(moves)d move", "52 of 52 cards 🚩 in %(moves)d moves", moves
        ) % {"moves": moves}
    return ngettext("%(score)d of 52 cards", "%(score)d of 52 cards", score) % {"score": score}


SUNFLOWER = Game(
    rules=Sunflower,
    ranks_by_moves=True,
    has_win_rate_board=True,
    suspicious_result=_suspicious_result,
    band_width=4,
    chart_top=len(PACK),
    max_score=len(PACK),
    strong_score=len(PACK),
    emoji="🌻",
    sample_cards="? JC QH",
    scenery=prairie,
    tagline=_("Untangle the columns, and build from ace to king."),
    ranking_rule=_(
        "The most cards on the foundations comes first, and then the fewest moves. "
        "A move that you undo is not counted."
    ),
    best_line_note=_("One way to win this deal."),
    shortcuts=(
        (
            ("1–7",),
            _(
                "Pick up that column’s block, or put down what you hold. "
                "The same key again holds one card fewer"
            ),
        ),
        (("F",), _("Send the card to its foundation")),
        ((pgettext_lazy("key", "Esc"),), _("Put the cards back")),
        (("D",), _("Deal from the stock")),
        (
            (pgettext_lazy("key", "Space"),),
            _("Press the pile that has the focus. If none has it, deal from the stock"),
        ),
        (("A",), _("Finish a game that is plainly won")),
    ),
    switches=(
        Switch(
            "oneTap", _("One tap to move"), _("A card goes to its best place, if that is clear.")
        ),
    ),
    describe_result=_describe_result,
    tell_story=tell_story,
    credit=_("Mount Sunflower was invented by Randy Rasa."),
    comparison=Comparison(
        heading=_("Mount Sunflower, against its inventor"),
        note=_(
            "Randy Rasa published these four figures for himself and his wife. He did not say "
            "how he scored; we count one point for each foundation card."
        ),
        figures=(
            PublishedFigures("Randy Rasa", 1_186, 735, Decimal("35.20")),
            PublishedFigures(_("His wife"), 9_974, 5_138, Decimal("30.33")),
        ),
    ),
    coach=COACH,
    has_lesson=True,
    view_fields=lambda: {
        "foundations": serializers.DictField(child=serializers.IntegerField(), help_text="By suit.")
    },
    review_fields=lambda: {
        "last_winnable": serializers.IntegerField(allow_null=True),
        "losing_move": MistakeSerializer(allow_null=True),
        "rescue": MovesField(help_text="A win from the last winnable position."),
    },
)
