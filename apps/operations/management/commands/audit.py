from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from apps.core.storage.database import in_chunks
from apps.operations.audit import attempts_to_audit, faults_of


class Command(BaseCommand):
    help = "Replays every stored attempt, and reports each result that differs from its log."

    def handle(self, *args: Any, **options: Any) -> None:
        attempts, checked, faulty = in_chunks(attempts_to_audit()), 0, 0
        for attempt in tqdm(attempts, total=attempts_to_audit().count(), unit="game", disable=None):
            checked += 1
            if faults := faults_of(attempt):
                faulty += 1
                with tqdm.external_write_mode():
                    self.stdout.write(f"Attempt {attempt.pk}: {'; '.join(faults)}")
        if faulty:
            raise CommandError(f"{faulty:,} of {checked:,} attempts differ from their logs.")
        self.stdout.write(f"All {checked:,} attempts agree with their logs.")
