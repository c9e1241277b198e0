"""Every route and socket gives each visitor the answer in the tables."""

import re
from urllib.parse import quote

from django.conf import settings
from django.urls import URLResolver, get_resolver, resolve

from apps.gate import open_routes
from config.urls import socket_patterns
from tests.access.asking import answer_of, differences, handshake, request
from tests.access.routes import OPEN_ROUTES, ROUTES, SOCKETS


def test_routes(visitors, ids):
    answers = {
        route: [answer_of(request(visitor, route.format(**ids))) for visitor in visitors]
        for route in ROUTES
    }
    assert differences(answers, ROUTES) == {}


def test_routes_of_a_private_site(private, visitors, ids):
    """A stranger's refusal depends on nothing but the address that they typed."""
    stranger = visitors[0]
    refusal = request(stranger, "GET /api/v1/nothing/")
    assert (refusal.status_code, refusal.json()["error"]["code"]) == (403, "forbidden")
    answers, expected = {}, {}
    for route, usual in ROUTES.items():
        replies = [request(visitor, route.format(**ids)) for visitor in visitors]
        for reply in replies:
            assert "private" in reply["Cache-Control"], route
            assert "public" not in reply["Cache-Control"], route
        answers[route], expected[route] = [*map(answer_of, replies)], [*usual]
        if route not in OPEN_ROUTES:
            first, path = replies[0], route.split()[1].format(**ids)
            answers[route][0] = first.status_code, first.get("Location"), first.body
            if path.startswith(("/api/v1/", "/api/schema/")):
                expected[route][0] = 403, None, refusal.body
            else:
                back = "" if path == "/" else f"?next={quote(path)}"
                expected[route][0] = 302, f"/accounts/login/{back}", ""
    assert differences(answers, expected) == {}


def test_sockets(site, settings, visitors, ids):
    def answers():
        return {
            path: [handshake(site, visitor, path.format(**ids)) for visitor in visitors]
            for path in SOCKETS
        }

    assert answers() == SOCKETS
    settings.PRIVATE = True
    assert answers() == {path: [403, *usual[1:]] for path, usual in SOCKETS.items()}


def all_routes(patterns, prefix=""):
    for entry in patterns:
        route = prefix + str(entry.pattern).removeprefix("^" if prefix else "")
        if isinstance(entry, URLResolver):
            yield from all_routes(entry.url_patterns, route)
        else:
            yield route, entry.callback


def test_the_tables_leave_out_none_of_our_routes(ids):
    def matches(routes):
        return [resolve(route.split()[1].format(**ids)) for route in routes]

    tabled = {match.route for match in matches(ROUTES.keys() - {"GET /nothing/"})}
    every = all_routes(get_resolver(settings.ROOT_URLCONF).url_patterns)
    assert {route for route, view in every if view.__module__.startswith("apps.")} - tabled == set()
    assert {match.view_name for match in matches(OPEN_ROUTES)} == open_routes.OPEN_ROUTES
    for pattern in socket_patterns:
        assert any(pattern.resolve(path.format(**ids)[1:]) for path in SOCKETS)


def test_nothing_of_the_admin_opens_to_a_player(caller, ids):
    for route, _ in all_routes(get_resolver(settings.ROOT_URLCONF).url_patterns):
        if route.startswith("admin/") and "(" not in route and route != "admin/login/":
            path = "/" + re.sub("<.*?>", str(ids["open"]), route)
            assert caller.get(path, follow=True).status_code == 403, path
