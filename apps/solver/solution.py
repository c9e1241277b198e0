from dataclasses import dataclass

from apps.engine.position import Move


@dataclass(frozen=True, slots=True)
class Solution:
    """`winnable` is None when undecided. `line` reaches `par` in Summit, or wins Sunflower."""

    winnable: bool | None
    par: int | None
    line: list[Move]
