"""A player is a signed-in user, or a guest known by a random id in their session."""

from dataclasses import dataclass
from importlib import import_module
from uuid import UUID, uuid4

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, parse_cookie

from apps.accounts.bearers import token_of_socket
from apps.accounts.models import Token
from apps.core.limits import network_of
from apps.core.server.asgi_middleware import Scope, address_of, header

GUEST_KEY = "guest"


@dataclass(frozen=True, slots=True)
class Player:
    """With neither id, a visitor who has not played yet."""

    user_id: int | None = None
    guest_id: UUID | None = None
    address: str = ""
    # Here by a token that may change nothing.
    reads_only: bool = False

    @property
    def key(self) -> str:
        return str(self.user_id or self.guest_id or self.address)


def player_of(request: HttpRequest) -> Player:
    address = network_of(request.META.get("REMOTE_ADDR", ""))
    if request.user.is_authenticated:
        token: Token | None = getattr(request, "auth", None)
        return Player(request.user.pk, None, address, bool(token and token.reads_only))
    guest = request.session.get(GUEST_KEY)
    return Player(guest_id=UUID(guest) if guest else None, address=address)


def enrolled_player_of(request: HttpRequest) -> Player:
    """Gives a new guest an id. Writing it also renews a returning guest's cookie."""
    if not request.user.is_authenticated:
        request.session[GUEST_KEY] = request.session.get(GUEST_KEY) or str(uuid4())
    return player_of(request)


def player_of_socket(scope: Scope) -> Player:
    """Reads the token or the cookie as a request would. A bad token is refused."""
    if token := token_of_socket(scope):
        return Player(token.user_id, None, network_of(address_of(scope)), token.reads_only)
    return player_of(request_of(scope))


def request_of(scope: Scope) -> HttpRequest:
    """With only its address, session and user. Channels' middleware has one thread for this."""
    cookies = parse_cookie(header(scope, b"cookie"))
    request = HttpRequest()
    request.META["REMOTE_ADDR"] = address_of(scope)
    sessions = import_module(settings.SESSION_ENGINE)
    request.session = sessions.SessionStore(cookies.get(settings.SESSION_COOKIE_NAME))
    request.user = auth.get_user(request)
    return request
