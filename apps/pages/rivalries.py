"""Head-to-head records, over challenges and the rounds of races."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from apps.accounts.models import User
from apps.races import head_to_head as in_races
from apps.standings import head_to_head as in_challenges


class Outcomes(NamedTuple):
    won: int = 0
    tied: int = 0
    lost: int = 0

    @property
    def played(self) -> int:
        return sum(self)

    @property
    def shares(self) -> list[tuple[str, float, float]]:
        """For a bar: each outcome, with where it starts and its width, in percent."""
        widths = [100 * count / (self.played or 1) for count in self]
        return [(name, sum(widths[:at]), widths[at]) for at, name in enumerate(self._fields)]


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
    return [
        Rivalry(rival, Outcomes(*challenges[rival.pk]), Outcomes(*rounds[rival.pk]))
        for rival in rivals
    ]
