"""What `replay`, `solve` and `review` share: records in, and one JSON line for each out."""

import io
import json
import sys
from pathlib import Path
from typing import Any, ClassVar

from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from apps.engine.records import Record, RefusedRecord, read_record


class RecordCommand(BaseCommand):
    requires_system_checks: list[str] = []
    shows_progress: ClassVar[bool] = False

    def answer(self, record: Record) -> dict[str, Any]:
        raise NotImplementedError

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="JSON Lines, or - for standard input")

    def handle(self, *args: Any, **options: Any) -> None:
        lines = [line for line in _read(options["file"]) if line.strip()]
        refused = False
        # `disable=None` shows the bar only on a terminal.
        for line in tqdm(lines, unit="deal", disable=None if self.shows_progress else True):
            try:
                answer = self.answer(read_record(line))
            except RefusedRecord as refusal:
                answer, refused = refusal.answer, True
            with tqdm.external_write_mode():
                self.stdout.write(json.dumps(answer))
                self.stdout.flush()
        if refused:
            sys.exit(1)


def _read(name: str) -> io.StringIO:
    """A byte that is not text stays in its line, where it spoils that record alone."""
    try:
        data = sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()
        return io.StringIO(data.decode(json.detect_encoding(data), "surrogateescape"), newline=None)
    except (OSError, UnicodeError) as error:
        raise CommandError(f"Cannot read {name}: {error}") from None
