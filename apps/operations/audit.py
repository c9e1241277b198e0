"""Replays stored attempts, and says where one differs from its log."""

from collections.abc import Iterator

from django.db.models import Exists, OuterRef, QuerySet
from django.forms.models import model_to_dict

from apps.challenges.models import Source
from apps.engine.decks import parse_deck, shuffled
from apps.engine.errors import RuleError
from apps.play.endings import ending_of
from apps.play.models import Attempt, Ending
from apps.standings.results import result_of

_ENDINGS_OUTSIDE_THE_LOG = ("", Ending.RESIGNED, Ending.EXPIRED, Ending.VOIDED)


def attempts_to_audit() -> QuerySet[Attempt]:
    """Each row comes with all that it is checked against, so a live site can be audited."""
    on_board = Attempt.objects.on_boards().filter(pk=OuterRef("pk"))
    attempts = Attempt.objects.filter(user__deleted_at=None).select_related("challenge", "result")
    return attempts.annotate(on_board=Exists(on_board))


def faults_of(attempt: Attempt) -> list[str]:
    try:
        parse_deck(attempt.deck)
        return [*_deal_faults(attempt), *_log_faults(attempt), *_board_faults(attempt)]
    except RuleError as error:
        return [f"it does not replay: {error.__cause__ or error}"]


def _deal_faults(attempt: Attempt) -> Iterator[str]:
    challenge = attempt.challenge
    if challenge and attempt.mode_rules.on_board and attempt.deck != challenge.deck:
        yield "its cards are not its challenge's"
    if attempt.chosen_as and not attempt.mode_rules.new_deal:
        yield f"it is counted apart as {attempt.chosen_as}, but its mode has no choice of deal"
    # Practice may be on cards that were pasted into a draft, and replaced since.
    pasted = challenge and (challenge.source == Source.PASTED or not attempt.mode_rules.on_board)
    if not pasted and attempt.cards != shuffled(attempt.game, attempt.seed):
        yield "its cards are not those of its seed"


def _log_faults(attempt: Attempt) -> Iterator[str]:
    replayed = attempt.playthrough
    figures = [("seq", attempt.seq, replayed.seq)]
    if attempt.over:
        figures += [
            ("score", attempt.score, replayed.position.score),
            ("move count", attempt.move_count, replayed.move_count),
        ]
    for name, stored, true in figures:
        if stored != true:
            yield f"its {name} is {stored}, but its log gives {true}"

    reached = ending_of(replayed)
    if attempt.ending not in ([reached] if reached else _ENDINGS_OUTSIDE_THE_LOG):
        yield f"its ending is {attempt.ending or 'none'}, but its log gives {reached or 'none'}"


def _board_faults(attempt: Attempt) -> Iterator[str]:
    listed = getattr(attempt, "result", None)
    if attempt.on_board:  # type: ignore[attr-defined]
        if listed is None:
            yield "its result is missing from the board"
        elif model_to_dict(listed) != model_to_dict(result_of(attempt)):
            yield "the board shows another result"
    # A voided board shows nothing, even while its results are being withdrawn.
    elif listed and not (attempt.challenge and attempt.challenge.voided):
        yield "it is on a board, but should not be"
