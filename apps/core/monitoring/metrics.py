"""What each web process counts for Prometheus, and the middleware that times requests."""

import logging
import time
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from prometheus_client import Counter, Gauge, Histogram

from apps.core.monitoring.logs import route_of

logger = logging.getLogger("apps.requests")

_SECONDS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)

REQUESTS = Histogram(
    "daily_summit_request_seconds", "HTTP requests", ["route", "status"], buckets=_SECONDS
)
MOVES = Histogram(
    "daily_summit_move_seconds", "Batches of moves, judged", ["outcome"], buckets=_SECONDS
)
SOCKETS = Gauge("daily_summit_open_sockets", "Open websockets")
SLOW_READERS = Counter("daily_summit_slow_readers", "Sockets dropped for not reading")


class ObserveRequests:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        began = time.perf_counter()
        response = self.get_response(request)
        seconds, route = time.perf_counter() - began, route_of(request)
        REQUESTS.labels(route, response.status_code).observe(seconds)
        fields = {
            "method": request.method,
            "route": route,
            "status": response.status_code,
            "milliseconds": round(seconds * 1000, 1),
            "address": request.META.get("REMOTE_ADDR"),
        }
        logger.info("%(address)s %(method)s %(route)s %(status)d", fields, extra=fields)
        return response
