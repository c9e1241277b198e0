"""Which puzzles a player has. They are read from the coach's key moves, less those answered."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from uuid import UUID

from django.conf import settings

from apps.games.registry import offered_games
from apps.play.models import Attempt, AttemptQuerySet
from apps.puzzles.models import Progress
from apps.reviews import coached_games
from apps.solver.coaching import KeyMove

# This many missed puzzles come back however old their games are.
MISSED_READ = 40


@dataclass(frozen=True)
class Puzzle:
    attempt_id: UUID
    mistake: KeyMove
    progress: Progress | None = None


@dataclass
class Queue:
    """In one game, since the costs of two cannot be compared."""

    # Those that have come back, and then the costliest.
    due: list[Puzzle] = field(default_factory=list)
    # When each of the other missed ones comes back.
    returning: list[datetime] = field(default_factory=list)
    uncoached: int = 0


def sources(user_id: int) -> AttemptQuerySet:
    """Practice gives none, since its player may have known the cards."""
    return Attempt.objects.filter(user=user_id, game__in=settings.GAMES).played()


def mistakes(key_moves: Iterable[KeyMove]) -> list[KeyMove]:
    """Resigning is left out: any move at all would solve it."""
    return [mistake for mistake in key_moves if mistake["move"] is not None]


def queues_of(user_id: int) -> dict[str, Queue]:
    """For each game that has a coach."""
    queues = {game.id: Queue() for game in offered_games() if game.coach}
    games, key_moves = _missed(user_id), {}
    for game, latest in coached_games.latest_by_game(sources(user_id), "key_moves").items():
        if game in queues:
            queues[game].uncoached = latest.uncoached
        for attempt_id, _, said in latest.coached:
            games[attempt_id], key_moves[attempt_id] = game, said
    key_moves |= coached_games.said_of(games.keys() - key_moves.keys(), "key_moves")

    answered = {(p.attempt_id, p.at): p for p in Progress.objects.filter(attempt__in=key_moves)}
    for attempt_id, said in key_moves.items():
        queue = queues.get(games[attempt_id], Queue())
        for mistake in mistakes(said):
            progress = answered.get((attempt_id, mistake["at"]))
            if progress is None or progress.is_due:
                queue.due.append(Puzzle(attempt_id, mistake, progress))
            elif progress.returns_at:
                queue.returning.append(progress.returns_at)
    for queue in queues.values():
        queue.due.sort(key=lambda puzzle: (puzzle.progress is None, -puzzle.mistake["cost"]))
    return queues


def solved_count(user_id: int) -> int:
    return Progress.objects.filter(user=user_id, solved=True).count()


def _missed(user_id: int) -> dict[UUID, str]:
    """The game of each attempt, for the puzzles that were missed last."""
    missed = Progress.objects.filter(user=user_id, solved=False, attempt__game__in=settings.GAMES)
    rows = missed.order_by("-answered_at").values_list("attempt", "attempt__game")
    return dict(rows[:MISSED_READ])
