"""Judges an answer. Nothing here depends on a card that was hidden at that move."""

from typing import Any

from django.utils.translation import gettext as _

from apps.core import clock
from apps.core.refusals import NotFound
from apps.core.storage.database import any_row, write_transaction
from apps.engine.playthrough import Playthrough, Step
from apps.engine.position import Move
from apps.games.registry import GAMES
from apps.play import endings
from apps.play.batches import play_or_refuse
from apps.play.models import Attempt
from apps.puzzles.models import Progress
from apps.puzzles.queues import mistakes
from apps.reviews import coached_games
from apps.solver.coaching import KeyMove


def answer(attempt: Attempt, at: int, move: Move | None) -> dict[str, Any]:
    """A move of None asks to be shown. It counts only if the puzzle is due, and so only once."""
    coach, mistake = GAMES[attempt.game].coach, _mistake(attempt, at)
    assert coach
    if move is not None:
        # With no step before it, an undo is refused too.
        start = Step(attempt.playthrough.steps()[at].position)
        play_or_refuse(Playthrough(start, practice=False), move)
    progress = _store(attempt, at, move or "", solved=move in mistake["good"])
    return {
        "move": progress.move or None,
        "solved": progress.solved,
        "returns_at": progress.returns_at,
        "played": mistake["move"],
        "better": mistake["better"],
        "why": coach.explain(mistake["reason"]),
        "cost": mistake["cost"],
        # Translators: A cost that is rounded, and may be an estimate, such as "about 120 points".
        "cost_text": _("about %(cost)s") % {"cost": coach.cost_text(mistake["cost"])},
    }


def _mistake(attempt: Attempt, at: int) -> KeyMove:
    if attempt.user_id and attempt.is_played:
        for said in coached_games.said_of([attempt.pk], "key_moves").values():
            for mistake in mistakes(said):
                if mistake["at"] == at:
                    return mistake
    raise NotFound(_("That move of this game is not one of your puzzles."))


@write_transaction()
def _store(attempt: Attempt, at: int, move: Move, *, solved: bool) -> Progress:
    assert attempt.user_id
    endings.locked(attempt.pk)
    progress = any_row(Progress.objects.filter(attempt=attempt, at=at))
    if progress and not progress.is_due:
        return progress
    progress = progress or Progress(attempt=attempt, at=at, user_id=attempt.user_id, tries=0)
    progress.move, progress.solved, progress.answered_at = move, solved, clock.now()
    progress.tries += 1
    progress.save()
    return progress
