"""Which parts are working: one report, for the web, the command line and Prometheus."""

from collections.abc import Iterator

from django.core.cache import caches
from django.db import Error, connection
from django.http import HttpRequest, JsonResponse
from prometheus_client.core import GaugeMetricFamily

from apps.challenges.models import Challenge
from apps.core.cache import RedisOrLocalCache
from apps.operations import heartbeats


def report() -> dict[str, bool]:
    parts = {"database": _database_is_ready()}
    if isinstance(cache := caches["default"], RedisOrLocalCache):
        parts["redis"] = cache.reaches_redis()
    return parts | {part: heartbeats.is_alive(part) for part in heartbeats.LAPSES_AFTER_SECONDS}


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


def _database_is_ready() -> bool:
    try:
        Challenge.objects.exists()
    except Error:
        return False
    return True
