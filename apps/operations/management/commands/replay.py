from typing import Any

from apps.engine.playthrough import Playthrough
from apps.operations.management.records import RecordCommand


class Command(RecordCommand):
    help = "Prints each record's final view, or its first refused move."

    def answer(self, playthrough: Playthrough) -> dict[str, Any]:
        return playthrough.position.view()
