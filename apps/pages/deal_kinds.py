"""What a table that deals by itself needs, to offer winnable and easy deals."""

from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from apps.accounts.players import player_of
from apps.pages.query_params import query_param
from apps.play.choices import DEALS
from apps.standings.statistics import best_scores

_FIELD = forms.ChoiceField(choices=[(deal, deal) for deal in DEALS])
_FAULT = _("In this address, “%(name)s” must be one of these: %(values)s.")


def deal_kinds(request: HttpRequest, game: str) -> dict[str, Any]:
    return {
        "asked": query_param(request, "deal", _FIELD, _FAULT, values=", ".join(DEALS)),
        "bests": best_scores(player_of(request), game),
    }
