"""Finds the token that a request or a socket's handshake carries."""

import re
from datetime import timedelta

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from apps.accounts.models import Token
from apps.accounts.tokens import PREFIX, digest_of
from apps.core import clock
from apps.core.refusals import Forbidden
from apps.core.server.asgi_middleware import Scope, header
from apps.core.storage.database import write_turn
from apps.core.storage.prepared import prepared

USE_NOTED_EVERY = timedelta(hours=1)

# Anywhere in the header, since people paste it with quotes, or with "Bearer" twice or not at all.
_SECRET = re.compile(rf"\b{PREFIX}[\w-]*", re.ASCII)
_SCHEME = re.compile(r"\s*bearer\b", re.IGNORECASE)
_JWT = re.compile(r"bearer eyJ[\w-]*\.[\w.=-]+", re.IGNORECASE)


def token_of(request: HttpRequest) -> Token | None:
    """None if it carries none. A bad one is refused. Only the API may ask: it opens no page."""
    known = vars(request)
    if "token" not in known:
        authorization = request.META.get("HTTP_AUTHORIZATION", "")
        is_offered = _is_meant_for_us(authorization, request.META.get("HTTP_COOKIE", ""))
        known["token"] = _token_in(authorization) if is_offered else None
    token: Token | None = known["token"]
    return token


def token_of_socket(scope: Scope) -> Token | None:
    return _token_in(header(scope, b"authorization")) if offers_token(scope) else None


def offers_token(scope: Scope) -> bool:
    return _is_meant_for_us(header(scope, b"authorization"), header(scope, b"cookie"))


def read_only_refusal() -> Forbidden:
    return Forbidden(_('This token can only read. That needs one with the scope "play".'))


def _is_meant_for_us(authorization: str, cookies: str) -> bool:
    """A proxy may add Basic or a JWT to any request, or another Bearer to a browser's."""
    if _JWT.fullmatch(authorization):
        return False
    return PREFIX in authorization or (not cookies and bool(_SCHEME.match(authorization)))


def _token_in(authorization: str) -> Token:
    secret = _SECRET.search(authorization)
    for token in _with_digest(digest_of(secret[0])) if secret else ():
        _note_use(token)
        return token
    raise Forbidden(_("This token is not valid. It may be mistyped, or have been revoked."))


def _note_use(token: Token) -> None:
    now = clock.now()
    if token.last_used_at is None or token.last_used_at + USE_NOTED_EVERY <= now:
        with write_turn():
            Token.objects.filter(pk=token.pk).update(last_used_at=now)


@prepared
def _with_digest(digest: str) -> QuerySet[Token]:
    return Token.objects.filter(digest=digest, user__is_active=True).select_related("user")
