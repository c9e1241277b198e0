from typing import Any

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from rest_framework import serializers

from apps.engine.cards import Card, name_of
from apps.engine.position import DRAW, Move, View
from apps.games.game import Coach, Scouting
from apps.solver.coaching import Reason
from apps.solver.summit.flagging import DAILIES, FLAGGED_FROM

LONGEST_RUN_SHOWN = 7
SUIT_SIGNS = dict(zip("CDHS", "♣♦♥♠", strict=True))


class JudgedMoveSerializer(serializers.Serializer[Any]):
    move = serializers.CharField()
    better = serializers.CharField(allow_null=True, help_text="Null if none was.")
    cost = serializers.FloatField()
    luck = serializers.FloatField(help_text="0 unless the move is a draw.")
    decision = serializers.BooleanField(help_text="The legal moves differed in expected score.")
    exact = serializers.BooleanField(help_text="If not, its cost and luck are estimates.")


def _explain(reason: Reason) -> str:
    cards, count = reason.get("cards", []), reason.get("count", 0)
    return _sentence(reason["code"], count) % {
        **reason,
        "points": intcomma(count),
        "run": _run(cards),
        "card": name_of(cards[0]) if cards else "",
    }


def _run(cards: list[Card]) -> str:
    ranks = [card[0].replace("T", "10") for card in cards]
    if len(cards) == 1:
        return ranks[0] + SUIT_SIGNS[cards[0][1]]
    if len(cards) <= LONGEST_RUN_SHOWN:
        return "-".join(ranks)
    text = ngettext("%(ranks)s… (%(count)d card)", "%(ranks)s… (%(count)d cards)", len(cards))
    return text % {"ranks": "-".join(ranks[:4]), "count": len(cards)}


def _sentence(code: str, count: int) -> str:
    # Translators: In these, "run" is a row of ranks such as 7-8-9, and "card" is "7 of spades".
    return {
        "nothing_fits": _("No card fits."),
        "only_move": _("It is the only move left."),
        "as_good": _("No other move does better."),
        "clears": _("Playing %(run)s clears the table."),
        "starts_run": ngettext(
            "Playing %(run)s now scores %(points)s point, and waiting would not make up for it.",
            "Playing %(run)s now scores %(points)s points, and waiting would not make up for it.",
            count,
        ),
        "goes_on": ngettext(
            "The run goes on with %(run)s, for %(points)s more point.",
            "The run goes on with %(run)s, for %(points)s more points.",
            count,
        ),
        "longer_run": ngettext(
            "It leads to %(run)s, a longer run that scores %(points)s more point.",
            "It leads to %(run)s, a longer run that scores %(points)s more points.",
            count,
        ),
        "keeps_chain": _("Drawing first keeps the %(run)s for a longer run."),
        "leaves_chain": _("It leaves the %(run)s ready for a later run."),
        "more_fit": ngettext(
            "Afterwards %(count)d card in the stock would start a run, and not %(other)d.",
            "Afterwards %(count)d cards in the stock would start a run, and not %(other)d.",
            count,
        ),
        "keeps_last": _("It keeps the %(card)s, the last of its rank, to link a later run."),
        "keeps_card": _("It keeps the %(card)s, which is worth more in a later run."),
        "clears_way": _("It gets the %(card)s out of the way of later runs."),
        "better_order": _("Playing %(run)s leaves a better table for the next draws."),
    }[code]


def _describe_move(view: View, move: Move) -> str:
    if move == DRAW:
        return _("Draw from the stock.")
    card = name_of(view["columns"][int(move) - 1][-1])
    return _("Play the %(card)s from column %(column)s.") % {"card": card, "column": move}


COACH = Coach(
    explain=_explain,
    has_accuracy=True,
    fields=lambda: {
        "luck": serializers.FloatField(),
        "mistakes": serializers.FloatField(help_text="The sum of the costs."),
        "forfeited": serializers.FloatField(help_text="What stopping early gave up."),
        "exact": serializers.BooleanField(help_text="If not, `expected` is an estimate."),
        "moves": JudgedMoveSerializer(many=True),
    },
    scouting=Scouting(dailies=DAILIES, flagged_from=FLAGGED_FROM, describe_move=_describe_move),
)
