from typing import Any

from apps.engine.records import Record
from apps.operations.management.records import RecordCommand
from apps.reviews import explanations
from apps.solver.coach import coach
from apps.solver.review import review


class Command(RecordCommand):
    help = "Prints each record's review, with what the coach says of its moves as `coach`."
    shows_progress = True

    def answer(self, record: Record) -> dict[str, Any]:
        game, line = record.playthrough.position.game, record.playthrough.line()
        coaching = coach(game, record.deck, line, resigned=record.resigned)
        return review(game, record.deck, line) | {"coach": explanations.coaching(game, coaching)}
