"""A player's races, for the download of all that they have."""

from collections.abc import Iterator
from typing import Any

from apps.core.storage.database import in_chunks
from apps.races import scoring
from apps.races.models import Racer


def races_of(user_id: int) -> Iterator[dict[str, Any]]:
    """Each names its `attempts`, by round. Those are among the player's games."""
    for racer in in_chunks(Racer.objects.filter(user=user_id).select_related("race")):
        race = racer.race
        own = next((each for each in scoring.standings(race) if each.racer_id == racer.pk), None)
        attempts = racer.entries.order_by("round__number").values_list("round__number", "attempt")
        yield {
            "id": str(race.pk),
            "game": race.game,
            "title": race.title,
            "state": race.state,
            "is_host": race.host_id == user_id,
            "joined_at": racer.joined_at.isoformat(),
            "left": racer.left,
            "removed": racer.removed,
            "points": own and own.points,
            "rank": own and own.rank,
            "attempts": {str(number): str(attempt_id) for number, attempt_id in attempts},
        }
