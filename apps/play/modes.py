"""The ways to play. Each says here, and nowhere else, what it allows and what it counts for."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from enum import Enum, auto
from typing import Self

from django.db import models
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from apps.play.deadlines import AfterIdling, AtRoundEnd, AtSealing, Deadline

FREE_GAME_TIMEOUT = timedelta(days=7)


class Reveal(Enum):
    """When an attempt's hidden cards stop being secret.

    Whatever the mode, a challenge's cards are kept from other people until it is sealed.
    """

    NEVER = auto()
    AT_SEALING = auto()
    AT_DEADLINE = auto()
    AT_END = auto()
    AT_START = auto()


@dataclass(frozen=True, kw_only=True)
class ModeRules:
    """The defaults allow nothing, reveal nothing, and count for nothing."""

    # What an attempt is called above the table, and in shared text. Empty: by its challenge,
    # or without one by the mode's label.
    heading: StrOrPromise = ""
    share_label: StrOrPromise = ""
    # For the guide's list of modes. Empty: it is not listed.
    description: StrOrPromise = ""

    # Any move can be undone, and being stuck does not end the attempt.
    free_undo: bool = False
    hints: bool = False
    # There is no second try, so the table asks before resigning even with no move made.
    one_attempt: bool = False
    # The table deals by itself, and offers another deal.
    new_deal: bool = False
    deadline: Deadline | None = None

    reveal: Reveal = Reveal.NEVER
    # Anyone may watch the attempt, once its cards are no longer secret.
    public: bool = False

    # It is in the player's own history, even if it counts for no statistic.
    in_history: bool = False
    # It counts for the player's history, best score and statistics.
    in_statistics: bool = False
    # It also counts for its challenge's board, and on a daily for streaks and monthly totals.
    on_board: bool = False

    def __post_init__(self) -> None:
        if self.on_board and not self.in_statistics:
            raise ValueError("A mode that is on_board must also be in_statistics.")

    @property
    def has_result(self) -> bool:
        return self.in_history or self.in_statistics


class Mode(models.TextChoices):
    """Each has its stored name, its rules and its label."""

    RANKED = (
        "ranked",
        ModeRules(
            description=_(
                "The daily deal, or a special. Sign in and you get one attempt, with no hints. "
                "It counts for the leaderboard, your streak and your statistics."
            ),
            one_attempt=True,
            deadline=AtSealing(),
            reveal=Reveal.AT_SEALING,
            public=True,
            in_statistics=True,
            on_board=True,
        ),
        _("Ranked"),
    )
    FREE = (
        "free",
        ModeRules(
            heading=_("Free deal"),
            share_label=_("free deal"),
            description=_(
                "A new shuffle whenever you like, with no account needed. It counts for your "
                "best score and statistics. Leaving one for a new deal is a loss."
            ),
            new_deal=True,
            deadline=AfterIdling(FREE_GAME_TIMEOUT),
            reveal=Reveal.AT_END,
            public=True,
            in_statistics=True,
        ),
        _("Free"),
    )
    PRACTICE = (
        "practice",
        ModeRules(
            heading=_("Practice"),
            share_label=_("practice"),
            description=_(
                "A deal from the archive, one of your old games, or one made from your words. "
                "You can undo any move and ask for hints, and nothing counts."
            ),
            free_undo=True,
            hints=True,
            reveal=Reveal.AT_START,
        ),
        _("Practice"),
    )
    RACE = (
        "race",
        ModeRules(
            heading=_("Race"),
            share_label=_("race"),
            description=_(
                "Everyone plays the same deal at the same time, against the clock and with no "
                "hints. It counts for your history and your head-to-head records."
            ),
            one_attempt=True,
            deadline=AtRoundEnd(),
            reveal=Reveal.AT_DEADLINE,
            in_history=True,
        ),
        _("Race"),
    )

    rules: ModeRules

    def __new__(cls, value: str, rules: ModeRules) -> Self:
        mode = str.__new__(cls, value)
        mode._value_, mode.rules = value, rules
        return mode

    def __init__(self, *_: object) -> None:
        pass


def modes_where(holds: Callable[[ModeRules], object]) -> list[str]:
    return [mode.value for mode in Mode if holds(mode.rules)]
