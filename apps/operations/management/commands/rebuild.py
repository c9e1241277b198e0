from collections.abc import Callable
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db.models import QuerySet
from tqdm import tqdm

from apps.accounts.models import User
from apps.challenges.models import Challenge
from apps.core.storage.database import in_chunks
from apps.engine.errors import RuleError
from apps.operations.rebuilding import (
    rebuild_attempt,
    rebuild_board,
    rebuild_player,
    rebuild_site_tallies,
)
from apps.play.models import Attempt
from apps.races import auditing as races
from apps.races.models import Race
from apps.seasons.checking import rebuild_season
from apps.seasons.models import Season


class Command(BaseCommand):
    help = "Rebuilds scores, boards, statistics, races and seasons from the move logs."

    def handle(self, *args: Any, **options: Any) -> None:
        self.unreadable = 0
        self._rebuild("attempts", Attempt.objects.exclude(ended_at=None), rebuild_attempt)
        self._rebuild("players", User.objects.only("pk"), lambda user: rebuild_player(user.pk))
        self._rebuild("boards", Challenge.objects.all(), rebuild_board)
        if Race.objects.exists():
            self._rebuild("races", Race.objects.only("pk"), lambda race: races.rebuild(race.pk))
        if Season.objects.exists():
            self._rebuild("seasons", Season.objects.all(), rebuild_season)
        if rebuild_site_tallies():
            self.stdout.write("Changed the counts behind the boards that span challenges.")
        if self.unreadable:
            raise CommandError(f"{self.unreadable:,} logs do not replay. Run audit to list them.")

    def _rebuild(self, name: str, rows: QuerySet[Any], rebuild: Callable[[Any], bool]) -> None:
        total, changed = rows.count(), 0
        for row in tqdm(in_chunks(rows), name, total=total, disable=None):
            try:
                changed += rebuild(row)
            except RuleError:
                self.unreadable += 1
        self.stdout.write(f"Changed {changed:,} of {total:,} {name}.")
