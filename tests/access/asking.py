"""Asks for a line of the tables, and leaves the site and the visitor as they were."""

from copy import deepcopy

from django.db import transaction
from websockets.exceptions import InvalidStatus

from tests.access.routes import IN

SIGN_IN_PAGES = ("/accounts/login/", "/admin/login/")
BODY = {"game": "summit", "seq": 0, "moves": ["d"], "seed": "", "at": 0, "move": "d"}


def request(visitor, route, look=lambda: None):
    """The reply, with all of its `body`, and what `look` had `seen` before the rollback."""
    method, path = route.split()
    cookies = deepcopy(visitor.cookies)
    with transaction.atomic():
        if method == "GET":
            reply = visitor.get(path)
        elif path.startswith("/api/"):
            reply = visitor.post(path, BODY | {"player": "friend"}, "application/json")
        else:
            reply = visitor.post(path, {"do": "reveal"})
        # A streamed reply does its work only when it is read.
        reply.body = reply.getvalue().decode(errors="replace")
        reply.seen = look()
        transaction.set_rollback(True)
    visitor.cookies = cookies
    return reply


def answer_of(reply):
    return IN if reply.get("Location", "").startswith(SIGN_IN_PAGES) else reply.status_code


def handshake(site, visitor, path):
    try:
        with site.socket(path, visitor) as socket:
            socket.read()
    except InvalidStatus as refused:
        return refused.response.status_code
    return 101


def differences(given, expected):
    return {key: (given[key], expected[key]) for key in expected if given[key] != expected[key]}
