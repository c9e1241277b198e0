from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext, pgettext_lazy
from rest_framework import serializers

from apps.engine.position import Move
from apps.engine.summit import Summit
from apps.games.game import Game
from apps.games.serializers import MistakeSerializer
from apps.games.summit_coach import COACH
from apps.games.summit_story import tell_story

SUSPICIOUS_PERCENT_OF_PAR = 95


def _suspicious_result(
    par: int | None, fair_score: int | None, best_line: list[Move]
) -> tuple[int, int] | None:
    if par is None or fair_score is None:
        return None
    # On some deals the expert bot comes that close too, and matching it is no ground for doubt.
    return max(par * SUSPICIOUS_PERCENT_OF_PAR // 100, fair_score + 1), 0


def _describe_result(score: int, moves: int, won: bool) -> str:
    if won:
        text = ngettext("%(score)s point 🚩 cleared", "%(score)s points 🚩 cleared", score)
    else:
        text = ngettext("%(score)s point", "%(score)s points", score)
    return text % {"score": intcomma(score)}


SUMMIT = Game(
    rules=Summit,
    ranks_by_moves=False,
    has_win_rate_board=False,
    suspicious_result=_suspicious_result,
    band_width=200,
    chart_top=2_000,
    max_score=None,
    strong_score=2_100,
    emoji="🏔️",
    sample_cards="QD KS AH*",
    tagline=_("A kind of Golf: one up or one down, in long runs."),
    ranking_rule=_("The highest score comes first."),
    best_line_note=_("It makes the best possible score with these cards."),
    shortcuts=(
        (("1–7",), _("Play that column’s last card")),
        ((pgettext_lazy("key", "Space"), "D"), _("Draw from the stock")),
    ),
    describe_result=_describe_result,
    tell_story=tell_story,
    coach=COACH,
    has_lesson=True,
    view_fields=lambda: {"open": serializers.CharField(), "run": serializers.IntegerField()},
    review_fields=lambda: {
        "par": serializers.IntegerField(help_text="The best possible score."),
        "fair_score": serializers.IntegerField(help_text="The expert bot's score."),
        "reachable": serializers.ListField(child=serializers.IntegerField()),
        "costliest": MistakeSerializer(many=True),
    },
)
