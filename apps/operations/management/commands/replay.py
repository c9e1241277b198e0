from typing import Any

from apps.engine.records import Record
from apps.operations.management.records import RecordCommand


class Command(RecordCommand):
    help = "Prints each record's final view, or its first refused move."

    def answer(self, record: Record) -> dict[str, Any]:
        return record.playthrough.position.view()
