"""Serves Django's views on kept threads. Its own handler would start one for every request."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import IO, Any

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponseBase

from apps.core.refusals import Unavailable
from apps.core.server.asgi_middleware import Scope, Send
from apps.core.server.threads import GAMES, Pool
from apps.core.web.responses import unavailable_response

PART_BYTES = 64 * 1024


class Outgoing:
    """A response, read a part at a time, so that no thread waits for a slow reader."""

    def __init__(self, response: HttpResponseBase) -> None:
        self.response = response
        self.chunks: Iterator[bytes] = iter(response)
        self.read_part()

    def read_part(self) -> None:
        self.part, self.has_more = bytearray(), True
        for chunk in self.chunks:
            self.part += chunk
            if self.response.streaming and len(self.part) >= PART_BYTES:
                return
        self.has_more = False

    def start_message(self) -> dict[str, Any]:
        cookies = [("Set-Cookie", each.OutputString()) for each in self.response.cookies.values()]
        headers = [
            (name.encode("ascii"), value.encode("latin-1"))
            for name, value in [*self.response.items(), *cookies]
        ]
        status = self.response.status_code
        return {"type": "http.response.start", "status": status, "headers": headers}

    def body_message(self) -> dict[str, Any]:
        return {"type": "http.response.body", "body": bytes(self.part), "more_body": self.has_more}


class QueuedHandler(ASGIHandler):
    def __init__(self, pool_for: Callable[[str, str], Pool]) -> None:
        """`pool_for` is given a request's method and path."""
        self.pool_for = pool_for
        self.load_middleware(is_async=False)

    async def __call__(self, scope: Scope, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        pool, gone = self.pool_for(scope["method"], scope["path"]), asyncio.ensure_future(receive())
        try:
            outgoing = await pool.run(self._respond, scope, body, gone)
        except Unavailable as refusal:
            outgoing = Outgoing(unavailable_response(scope["method"], scope["path"], refusal))
        try:
            if outgoing:
                with closing(outgoing.response):
                    await _send(outgoing, send, pool, gone)
        finally:
            gone.cancel()
            body.close()

    def _respond(self, scope: Scope, body: IO[bytes], gone: asyncio.Future[Any]) -> Outgoing | None:
        if gone.done() and not self._is_wanted_unanswered(scope["method"], scope["path"]):
            return None
        signals.request_started.send(sender=type(self), scope=scope)
        request, refusal = self.create_request(scope, body)
        response = self.get_response(request) if request else refusal
        assert response is not None
        return Outgoing(response)

    def _is_wanted_unanswered(self, method: str, path: str) -> bool:
        """Forms and moves are. Anything else that was given up on would only lengthen the queue."""
        is_form = method != "GET" and not path.startswith("/api/")
        return is_form or self.pool_for(method, path) is GAMES


async def _send(outgoing: Outgoing, send: Send, pool: Pool, gone: asyncio.Future[Any]) -> None:
    """An error midway drops the connection, so a cut download cannot pass for a whole one."""
    await send(outgoing.start_message())
    await send(outgoing.body_message())
    while outgoing.has_more and not gone.done():
        await pool.run(outgoing.read_part)
        await send(outgoing.body_message())
