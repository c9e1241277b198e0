from contextlib import suppress
from typing import Any

from django.shortcuts import get_object_or_404

from apps.engine.position import Position
from apps.games.game import Coach
from apps.games.registry import GAMES
from apps.play.models import Attempt, Unreplayable
from apps.scouting import totals
from apps.solver.coaching import ScoutedMove
from apps.staff.views.base import StaffPage, face_up


class EvidencePage(StaffPage):
    """One player's latest sealed dailies, each with its most telling moves."""

    template = "staff/evidence.html"

    def context(self) -> dict[str, Any]:
        total = get_object_or_404(self.admin.get_queryset(self.request), pk=self.kwargs["id"])
        summed = totals.summed_attempts(total.user_id, total.game)
        weighed = totals.weighed_attempts(total.user_id, total.game)
        removed = weighed.exclude(removal_reason="")[: total.scouting.dailies]
        return {
            "title": str(total),
            "total": total,
            "game": GAMES[total.game],
            "games": [
                (attempt, _telling_moves(attempt))
                for some in (summed, removed)
                for attempt in some.select_related("challenge", "evidence")
            ],
        }


def _telling_moves(attempt: Attempt) -> list[dict[str, Any]]:
    coach = GAMES[attempt.game].coach
    assert coach
    with suppress(Unreplayable):
        steps = attempt.playthrough.steps()
        return [_shown(coach, steps[move["at"]].position, move) for move in attempt.evidence.moves]
    return []


def _shown(coach: Coach, position: Position, move: ScoutedMove) -> dict[str, Any]:
    assert coach.scouting
    return {
        "number": move["at"] + 1,
        "view": face_up(position),
        "outlined": [move["move"]],
        "played": coach.scouting.describe_move(position.view(), move["move"]),
        "better": coach.scouting.describe_move(position.view(), move["better"]),
        "cost": coach.cost_text(move["cost"]),
        "gain": coach.cost_text(move["gain"]),
    }
