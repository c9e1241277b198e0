"""Which parts are working: one report, for the web, the command line and Prometheus."""

import logging
import time
from collections.abc import Iterator
from uuid import uuid4

from django.contrib.sessions.models import Session
from django.core.cache import caches
from django.db import Error, connection, transaction
from django.http import HttpRequest, JsonResponse
from prometheus_client.core import GaugeMetricFamily

from apps.challenges.models import Challenge
from apps.core import clock
from apps.core.monitoring import outages
from apps.core.storage.cache import RedisOrLocalCache
from apps.core.storage.database import lacks_migrations, time_limit
from apps.operations import heartbeats

logger = logging.getLogger(__name__)

PROBE_SECONDS = 3


def report() -> dict[str, bool]:
    parts = {"database": _probe.passes()}
    if isinstance(cache := caches["default"], RedisOrLocalCache):
        parts["redis"] = cache.reaches_redis()
    parts |= {part: heartbeats.is_alive(part) for part in ("worker", "beat")}
    return parts | {"sweep": heartbeats.is_alive("sweep") and heartbeats.is_alive("backlog")}


def healthz(request: HttpRequest) -> JsonResponse:
    """200 once games can be served, which takes only the database. `?all` asks for every part."""
    parts = report()
    is_well = all(parts.values()) if "all" in request.GET else parts["database"]
    return JsonResponse(parts, status=200 if is_well else 503)


class HealthCollector:
    def collect(self) -> Iterator[GaugeMetricFamily]:
        gauge = GaugeMetricFamily("daily_summit_up", "Whether a part is working", labels=["part"])
        for part, is_up in report().items():
            gauge.add_metric([part], is_up)
        # Each scrape has a thread of its own, which would otherwise keep its connection.
        connection.close()
        yield gauge


class DatabaseProbe:
    """Passes if the database is migrated, and reads and commits a write in good time."""

    is_migrated = False
    timed_out_at = float("-inf")

    def passes(self) -> bool:
        began = time.monotonic()
        # Those who queued behind a probe that timed out do not each wait as long again.
        if began - self.timed_out_at < 1:
            return False
        try:
            with time_limit(PROBE_SECONDS):
                self._read_and_write()
        except Error as error:
            logger.error("The database failed its health check: %s", error)
            if time.monotonic() - began >= PROBE_SECONDS:
                self.timed_out_at = time.monotonic()
            return False
        return not outages.disk_was_just_full()

    def _read_and_write(self) -> None:
        if not self.is_migrated:
            if lacks_migrations():
                raise Error("it lacks migrations. Run: daily-summit migrate")
            self.is_migrated = True
        Challenge.objects.exists()
        with transaction.atomic():
            Session.objects.create(session_key=uuid4().hex, expire_date=clock.now()).delete()


_probe = DatabaseProbe()
