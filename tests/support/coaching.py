"""Made-up answers of the coach, for tests in which the solver is not what is tested."""

from apps.core.storage.database import write_transaction
from apps.reviews.models import Analysis, Question
from apps.scouting import totals
from apps.scouting.models import Evidence
from apps.solver.coaching import METHOD_VERSION

REASONS = {"summit": {"code": "as_good"}, "sunflower": {"code": "wins"}}


def _choice_at(attempt, at):
    """The move that was made, and the first other one that was legal."""
    playthrough = attempt.playthrough
    move = [*playthrough.line(), None][at]
    better = next(m for m in playthrough.steps()[at].position.legal() if m != move)
    return {"at": at, "move": move, "better": better}


def give_coach(attempt, costs=None, *, also_good=(), **fields):
    """`costs` is keyed by the index of each mistake."""
    key_moves = [
        _choice_at(attempt, at) | {"cost": cost, "reason": REASONS[attempt.game]}
        for at, cost in (costs or {}).items()
    ]
    for key_move in key_moves:
        key_move["good"] = [key_move["better"], *also_good]
    usual = {"version": METHOD_VERSION, "expected": 50, "accuracy": 80, "key_moves": key_moves}
    Analysis.objects.create(
        attempt=attempt, question=Question.COACH, seq=attempt.seq, answer=usual | fields
    )
    return attempt


@write_transaction()
def give_evidence(attempt, weight, at=0):
    moves = [_choice_at(attempt, at) | {"cost": 61.4, "gain": 1_230}]
    Evidence.objects.create(attempt=attempt, version=METHOD_VERSION, weight=weight, moves=moves)
    totals.recount(attempt.user_id, attempt.game)
    return attempt
