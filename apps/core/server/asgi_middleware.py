"""What a request or a socket passes through before any view or consumer runs."""

import json
from collections import Counter
from collections.abc import Awaitable, Callable
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.humanize.templatetags.humanize import intcomma
from django.http import HttpRequest, parse_cookie
from django.http.request import split_domain_port, validate_host
from django.utils import translation
from django.utils.translation import gettext as _

from apps.core import limits
from apps.core.monitoring import metrics
from apps.core.refusals import Forbidden, RateLimited, Refusal, TooLarge

Scope = dict[str, Any]
Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[..., Awaitable[None]]


def header(scope: Scope, name: bytes) -> str:
    return next((value.decode("latin-1") for key, value in scope["headers"] if key == name), "")


def address_of(scope: Scope) -> str:
    return str(scope["client"][0]) if scope.get("client") else ""


async def send_refusal(scope: Scope, send: Send, refusal: Refusal) -> None:
    """Answers a request, or a socket's handshake, with the refusal as JSON."""
    kind = "http.response" if scope["type"] == "http" else "websocket.http.response"
    headers = [(b"content-type", b"application/json")]
    if refusal.retry_after:
        headers.append((b"retry-after", str(refusal.retry_after).encode()))
    await send({"type": f"{kind}.start", "status": refusal.status, "headers": headers})
    await send({"type": f"{kind}.body", "body": json.dumps(refusal.document()).encode()})


def choose_language(application: Application) -> Application:
    """As Django's middleware does for a view, but for sockets, queues and streamed replies too."""

    async def in_language(scope: Scope, receive: Receive, send: Send) -> None:
        request = HttpRequest()
        request.COOKIES = parse_cookie(header(scope, b"cookie"))
        request.META["HTTP_ACCEPT_LANGUAGE"] = header(scope, b"accept-language")
        translation.activate(translation.get_language_from_request(request))
        return await application(scope, receive, send)

    return in_language


def limit_body(
    application: Application, most_for: Callable[[Scope], Awaitable[int]]
) -> Application:
    """Django would store a body of any size before looking at it.

    `most_for` is asked only about a request that announces more than the usual limit.
    """

    async def limited(scope: Scope, receive: Receive, send: Send) -> None:
        most, announced = limits.MAX_BODY_BYTES, int(header(scope, b"content-length") or 0)
        try:
            if announced > most and announced > (most := await most_for(scope)):
                raise _too_large(most)
        except Refusal as refusal:
            return await send_refusal(scope, send, refusal)
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received <= most:
                return message
            await send_refusal(scope, send, _too_large(most))
            return {"type": "http.disconnect"}

        return await application(scope, receive_within_limit, send)

    return limited


def _too_large(most: int) -> TooLarge:
    size = intcomma(most // 1024)
    return TooLarge(_("A request is at most %(size)s KiB.") % {"size": size})


def screen_sockets(application: Application) -> Application:
    open_sockets: Counter[str] = Counter()

    async def screened(scope: Scope, receive: Receive, send: Send) -> None:
        address, most = limits.network_of(address_of(scope)), limits.MAX_SOCKETS_PER_ADDRESS
        if not _comes_from_this_site(scope):
            return await send_refusal(scope, send, Forbidden(_("This Origin is another site's.")))
        if settings.RATE_LIMITS and open_sockets[address] >= most:
            rule = _("One address may hold %(most)d sockets.") % {"most": most}
            refusal = RateLimited(rule, retry_after=10)
            return await send_refusal(scope, send, refusal)
        open_sockets[address] += 1
        try:
            with metrics.SOCKETS.track_inprogress():
                return await application(scope, receive, send)
        finally:
            open_sockets[address] -= 1
            if not open_sockets[address]:
                del open_sockets[address]

    return screened


def _comes_from_this_site(scope: Scope) -> bool:
    """Browsers always send an Origin. A program that sends none is not riding on a cookie."""
    origin, host = header(scope, b"origin").lower(), header(scope, b"host").lower()
    if not origin or origin == settings.SITE_URL:
        return True
    is_our_host = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
    is_public_host = host == urlsplit(settings.SITE_URL).netloc
    return is_our_host and not is_public_host and origin == f"http://{host}"
