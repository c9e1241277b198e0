from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from rest_framework import serializers

from apps.engine.cards import name_of
from apps.games.game import Coach
from apps.solver.coaching import Reason


class StageSerializer(serializers.Serializer[Any]):
    at = serializers.IntegerField(help_text="The position before this move, or else the last.")
    chance = serializers.FloatField(help_text="The expert bot’s chance of winning, from 0 to 100.")
    error = serializers.FloatField(help_text="Its standard error.")


def _explain(reason: Reason) -> str:
    code, count = reason["code"], reason.get("count", 1)
    if reason.get("before_deal"):
        sentences = _before_dealing(count)
    else:
        sentences = _at_once() if count == 1 else _in_several_moves(count)
    names = dict(zip(("card", "other"), map(name_of, reason.get("cards", [])), strict=False))
    return sentences[code] % (reason | names)


def _at_once() -> dict[str, str]:
    # Translators: In all of these, "card" and "other" are names such as "7 of spades".
    return {
        "wins": _("It wins the game."),
        "turns_up": _("It turns up a card in column %(column)d."),
        "empties": _("It empties column %(column)d, which can then take any card."),
        "scores": _("It scores the %(card)s, and uncovers the %(other)s."),
        "not_needed": _("No card needs the %(card)s to land on, so nothing is lost."),
        "joins": _("It joins the %(card)s to the %(other)s, so that they can move as one."),
        "uncovers": _("It takes the %(card)s off the %(other)s, which is lower."),
        "orders": _("It puts the %(card)s in sequence, on the %(other)s."),
        "keeps_place": _("It keeps the %(card)s free for the %(other)s to land on."),
        "keeps_card": _("It keeps the %(card)s on the table, where a lower card can land on it."),
        "keeps_empty": _("It keeps column %(column)d empty."),
        "keeps_space": _("An empty column does more for the %(card)s than for the %(other)s."),
        "better_table": _("Moving the %(card)s leaves a better table for the cards to come."),
        "deal_first": _("The table is better left as it is for the next row."),
        "deal": _("No move in sight leaves the table in better order, so it is time to deal."),
        "only_deal": _("No card can move, so it is time to deal."),
    }


def _in_several_moves(count: int) -> dict[str, str]:
    return {
        "wins": ngettext(
            "It leads to a win in %(count)d move, with no luck needed.",
            "It leads to a win in %(count)d moves, with no luck needed.",
            count,
        ),
        "turns_up": ngettext(
            "It starts a way to turn up a card in column %(column)d, in %(count)d move.",
            "It starts a way to turn up a card in column %(column)d, in %(count)d moves.",
            count,
        ),
        "empties": ngettext(
            "It starts a way to empty column %(column)d, in %(count)d move.",
            "It starts a way to empty column %(column)d, in %(count)d moves.",
            count,
        ),
        "scores": ngettext(
            "It starts a way to score the %(card)s, in %(count)d move.",
            "It starts a way to score the %(card)s, in %(count)d moves.",
            count,
        ),
        "joins": ngettext(
            "It starts a way to join the %(card)s to the %(other)s, in %(count)d move.",
            "It starts a way to join the %(card)s to the %(other)s, in %(count)d moves.",
            count,
        ),
        "uncovers": ngettext(
            "It starts a way to take the %(card)s off the %(other)s, in %(count)d move.",
            "It starts a way to take the %(card)s off the %(other)s, in %(count)d moves.",
            count,
        ),
        "orders": ngettext(
            "It starts a way to put the %(card)s on the %(other)s, in %(count)d move.",
            "It starts a way to put the %(card)s on the %(other)s, in %(count)d moves.",
            count,
        ),
    }


def _before_dealing(count: int) -> dict[str, str]:
    return {
        "turns_up": ngettext(
            "Before dealing, you could turn up a card in column %(column)d, in %(count)d move.",
            "Before dealing, you could turn up a card in column %(column)d, in %(count)d moves.",
            count,
        ),
        "empties": ngettext(
            "Before dealing, you could empty column %(column)d, in %(count)d move.",
            "Before dealing, you could empty column %(column)d, in %(count)d moves.",
            count,
        ),
        "scores": ngettext(
            "Before dealing, you could score the %(card)s, in %(count)d move.",
            "Before dealing, you could score the %(card)s, in %(count)d moves.",
            count,
        ),
        "joins": ngettext(
            "Before dealing, you could join the %(card)s to the %(other)s, in %(count)d move.",
            "Before dealing, you could join the %(card)s to the %(other)s, in %(count)d moves.",
            count,
        ),
        "uncovers": ngettext(
            "Before dealing, you could take the %(card)s off the %(other)s, in %(count)d move.",
            "Before dealing, you could take the %(card)s off the %(other)s, in %(count)d moves.",
            count,
        ),
        "orders": ngettext(
            "Before dealing, you could put the %(card)s on the %(other)s, in %(count)d move.",
            "Before dealing, you could put the %(card)s on the %(other)s, in %(count)d moves.",
            count,
        ),
    }


def _describe_cost(cost: int) -> str:
    return ngettext(
        "%(count)d percentage point of winning chance",
        "%(count)d percentage points of winning chance",
        cost,
    ) % {"count": cost}


COACH = Coach(
    explain=_explain,
    describe_cost=_describe_cost,
    fields=lambda: {"stages": StageSerializer(many=True)},
)
