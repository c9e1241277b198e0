"""Work in proportion to the site. It is done in short steps, with room for moves between them."""

import logging
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import timedelta
from functools import partial
from typing import Any

from cachetools import TTLCache
from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.db.models import QuerySet

from apps.accounts.models import User
from apps.challenges.models import Challenge
from apps.core import clock
from apps.core.monitoring.outages import DATABASE_OUTAGES
from apps.core.refusals import NotFound
from apps.core.storage.database import resting_afterwards, write_transaction
from apps.personal_data import deletion
from apps.play import endings, guests
from apps.play.deadlines import AtSealing
from apps.play.models import Attempt
from apps.play.modes import modes_where
from apps.races import upkeep as races
from apps.reviews.models import HINTS, Analysis
from apps.scouting import weighing
from apps.seasons import ending as seasons
from apps.seasons.changes import needless_past_memberships
from apps.standings import tallies
from apps.standings.models import SiteTally, Tally
from apps.standings.voided import voided_results

logger = logging.getLogger(__name__)

ROWS_AT_ONCE = 50
PUT_OFF_SECONDS = 600
HINTS_KEPT = timedelta(days=1)


@dataclass(frozen=True)
class Job:
    name: str
    due: Callable[[], QuerySet[Any]]
    # Given one value of `key`, or a list of them if `in_bulk`.
    step: Callable[[Any], object]
    key: str = "pk"
    in_bulk: bool = False
    # A step that is slow outside its transaction has kept no writer waiting.
    longest_rest: float = float("inf")
    failed: TTLCache[Any, bool] = field(default_factory=lambda: TTLCache(10_000, PUT_OFF_SECONDS))

    def work(self, deadline: float = float("inf")) -> bool:
        """Does a batch, or stops after the step that passes the deadline. False if none was due."""
        due = self.due().exclude(**{f"{self.key}__in": list(self.failed)}).order_by()
        values = due.values_list(self.key, flat=True)
        keys = list((values if self.key == "pk" else values.distinct())[:ROWS_AT_ONCE])
        for some in [keys] if self.in_bulk and keys else [[key] for key in keys]:
            with resting_afterwards(at_most=self.longest_rest):
                self._take_step(some)
            if time.monotonic() >= deadline:
                break
        return bool(keys)

    def _take_step(self, keys: list[Any]) -> None:
        try:
            with suppress(NotFound):  # It was deleted meanwhile.
                self.step(keys if self.in_bulk else keys[0])
        except DATABASE_OUTAGES:
            raise
        except Exception:
            logger.exception("A row is put off, since it failed in %s", self.name)
            self.failed.update(dict.fromkeys(keys, True))


def _purge(name: str, due: Callable[[], QuerySet[Any]]) -> Job:
    @write_transaction()
    def delete(ids: list[Any]) -> None:
        due().filter(pk__in=ids).delete()

    return Job(name, due, delete, in_bulk=True)


def _overdue_at_challenges() -> QuerySet[Attempt]:
    return Attempt.objects.left_at(Challenge.objects.stopped())


def _overdue_elsewhere() -> QuerySet[Attempt]:
    modes = modes_where(lambda rules: rules.deadline not in (None, AtSealing()))
    return Attempt.objects.filter(mode__in=modes).overdue()


def _deleted_accounts() -> QuerySet[User]:
    return User.objects.filter(deleted_at__isnull=False)


def _pending(model: type[Tally | SiteTally]) -> Callable[[], QuerySet[Any]]:
    return lambda: model.objects.filter(pending=True)


def _old_hints() -> QuerySet[Analysis]:
    return Analysis.objects.filter(question__in=HINTS, asked_at__lt=clock.now() - HINTS_KEPT)


URGENT = (
    Job("sealing", _overdue_at_challenges, endings.expire),
    Job("seasons", seasons.due_seasons, seasons.store),
    Job("races", races.races_due, races.advance),
    Job("lobbies", races.stale_lobbies, races.clear_lobby),
    Job("expiry", _overdue_elsewhere, endings.expire),
    Job("voiding", voided_results, endings.apply_void),
    Job("deletion", _deleted_accounts, deletion.delete_some),
)
# Finishing games merge tallies now and then. These take what is left, in one batch an hour.
MERGES = (
    Job("board tallies", _pending(Tally), tallies.merge_board, key="challenge_id"),
    Job("site tallies", _pending(SiteTally), tallies.merge_figure, key="figure"),
)
# Finding these reads whole tables, so they are looked for once an hour.
PURGES = (
    _purge("old guests", guests.expired_guest_attempts),
    _purge("old sessions", lambda: Session.objects.filter(expire_date__lt=clock.now())),
    _purge("old hints", _old_hints),
    Job("races of deleted leagues", races.of_deleted_leagues, races.delete_race),
    _purge("past memberships", needless_past_memberships),
)
# It needs the solver, so `work`, which a web process may call, leaves it out.
EVIDENCE = Job("evidence", Attempt.objects.none, weighing.weigh, longest_rest=0.05)


def work(seconds: float = float("inf")) -> bool:
    """Works for about that long at most. True if all is done."""
    deadline = time.monotonic() + seconds
    hour = f"{clock.now():%F %H}"
    is_done = _work_through(URGENT, deadline)
    if is_done and cache.get("tidied") != hour:
        for job in MERGES:
            job.work()
        is_done = _work_through(PURGES, deadline)
        if is_done:
            cache.set("tidied", hour, timeout=None)
    return is_done


def weigh_evidence(seconds: float = float("inf")) -> bool:
    """Like `work`. It goes deal by deal, since only a deal's first game is slow."""
    deadline = time.monotonic() + seconds
    for daily in weighing.dailies_due():
        job = replace(EVIDENCE, due=partial(weighing.unweighed, daily))
        while job.work(deadline):
            if time.monotonic() >= deadline:
                return False
        weighing.note_if_done(daily)
    return True


def _work_through(jobs: Sequence[Job], deadline: float) -> bool:
    """The jobs take turns, so that a large void does not hold up a sealing."""
    while jobs := [job for job in jobs if job.work()]:
        if time.monotonic() >= deadline:
            return False
    return True
