from collections.abc import Callable
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db.models import QuerySet
from tqdm import tqdm

from apps.core.storage.database import in_chunks
from apps.operations.audit import attempts_to_audit, faults_of
from apps.races import auditing as races
from apps.races.models import Race
from apps.seasons import checking as seasons
from apps.seasons.models import Season


class Command(BaseCommand):
    help = "Replays every stored attempt, checks races and seasons, and reports each fault."

    def handle(self, *args: Any, **options: Any) -> None:
        self.failures: list[str] = []
        self._audit("attempt", "their logs", attempts_to_audit(), faults_of)
        for name, rows, find_faults in (
            ("race", Race.objects.only("pk"), lambda race: races.faults_of(race.pk)),
            ("season", Season.objects.all(), seasons.faults_of),
        ):
            if rows.exists():
                self._audit(name, "their games", rows, find_faults)
        if self.failures:
            raise CommandError(" ".join(self.failures))

    def _audit(
        self, name: str, truth: str, rows: QuerySet[Any], find_faults: Callable[[Any], list[str]]
    ) -> None:
        checked = faulty = 0
        for row in tqdm(in_chunks(rows), total=rows.count(), unit=name, disable=None):
            checked += 1
            if faults := find_faults(row):
                faulty += 1
                with tqdm.external_write_mode():
                    self.stdout.write(f"{name.title()} {row.pk}: {'; '.join(faults)}")
        if faulty:
            self.failures.append(f"{faulty:,} of {checked:,} {name}s differ from {truth}.")
        else:
            self.stdout.write(f"All {checked:,} {name}s agree with {truth}.")
