"""Head-to-head records, over challenges and the rounds of races."""

from collections.abc import Sequence
from dataclasses import dataclass

from apps.accounts.models import User
from apps.races import head_to_head as in_races
from apps.standings import head_to_head as in_challenges
from apps.standings.head_to_head import Outcomes


@dataclass(frozen=True)
class Rivalry:
    """As the viewer sees it: `won` counts their wins."""

    rival: User
    challenges: Outcomes
    rounds: Outcomes

    @property
    def total(self) -> Outcomes:
        return Outcomes(*map(sum, zip(self.challenges, self.rounds, strict=True)))


def rivalries(viewer_id: int, rivals: Sequence[User]) -> list[Rivalry]:
    ids = [rival.pk for rival in rivals]
    challenges, rounds = in_challenges.records(viewer_id, ids), in_races.records(viewer_id, ids)
    return [Rivalry(rival, challenges[rival.pk], rounds[rival.pk]) for rival in rivals]
