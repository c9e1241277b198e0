"""Both kinds of token on every route and socket, of a public site and of a private one."""

from datetime import timedelta

import pytest
from django.db import connection
from websockets.exceptions import ConnectionClosed

from apps.accounts.models import Token
from apps.accounts.tokens import revoke
from apps.challenges import dailies
from apps.races.progress import HOST_NOTED_EVERY
from tests.access.asking import answer_of, differences, handshake, request
from tests.access.routes import IN, OPEN_ROUTES, ROUTES, SOCKETS
from tests.support.clients import Caller, refusal
from tests.support.factories import make_daily, make_user
from tests.support.tokens import Program, bearing, token_for

GUEST, PLAYER = 0, 1
# What asking for a review may store.
REVIEW_TABLES = {"reviews_analysis", "reviews_reading"}


def is_api(route):
    return " /api/v1/" in route or route.endswith(" /api/schema/")


def is_review(route):
    return is_api(route) and route.endswith("/review/")


def expected_answer(route, scope, *, is_private):
    """To the API a token is its player, and to a page it is nobody."""
    if not is_api(route):
        return IN if is_private and route not in OPEN_ROUTES else ROUTES[route][GUEST]
    is_refused = scope == "read" and not (route.startswith("GET") or is_review(route))
    return 403 if is_refused else ROUTES[route][PLAYER]


def all_rows():
    with connection.cursor() as cursor:
        return {
            table: sorted(map(repr, cursor.execute(f'SELECT * FROM "{table}"').fetchall()))
            for table in connection.introspection.table_names(cursor)
        }


def changed_tables(before, after):
    return {table for table in before if before[table] != after[table]}


@pytest.fixture
def settled(ids, time_machine):
    """Nothing is due that any reader would do, but a host's visit to a race would be noted."""
    time_machine.shift(HOST_NOTED_EVERY + timedelta(seconds=1))
    dailies.open_challenges()
    return ids


def test_routes(settings, user, ids):
    root = make_user("root", is_staff=True, is_superuser=True)
    for scope in ("read", "play"):
        program = Program(user, scope)
        # With no check of CSRF, which would hide what a page makes of the token.
        on_pages = Caller(headers=bearing(program.secret))
        on_admin = Caller(headers=bearing(token_for(root, scope)))
        for is_private in (False, True):
            settings.PRIVATE = settings.INVITATION_ONLY = is_private
            answers, expected = {}, {}
            for route in ROUTES:
                visitor = program if is_api(route) else on_admin if "/admin/" in route else on_pages
                answers[route] = answer_of(request(visitor, route.format(**ids)))
                expected[route] = expected_answer(route, scope, is_private=is_private)
            assert differences(answers, expected) == {}, (scope, is_private)


def test_a_read_token_changes_no_row(user, settled):
    program, host = Caller(headers=bearing(token_for(user, "read"))), Caller(user)
    program.read("challenges/today/")  # Its last use is noted once an hour.
    assert Token.objects.get().last_used_at
    before = all_rows()

    def changes(visitor, route):
        return changed_tables(before, request(visitor, route.format(**settled), all_rows).seen)

    for route in ROUTES:
        changed = changes(program, route)
        if changed and not is_api(route):  # A page takes it for a guest, who may start practice.
            changed -= changes(Caller(), route)
        assert changed <= (REVIEW_TABLES if is_review(route) else set()), route
    assert changes(host, "GET /api/v1/races/{lobby}/") == {"races_race"}


def test_sockets(site, settings, user, settled):
    def answers(program):
        return {path: handshake(site, program, path.format(**settled)) for path in SOCKETS}

    playing = {path: usual[PLAYER] for path, usual in SOCKETS.items()}
    reading = playing | {path: 403 for path in SOCKETS if "/attempts/" in path}
    reader, player, revoked = Program(user, "read"), Program(user, "play"), Program(user, "play")
    revoke(user.pk, Token.objects.latest("pk").pk)
    reader.read("challenges/today/")
    before = all_rows()
    for settings.PRIVATE in (False, True):
        assert answers(reader) == reading
    assert changed_tables(before, all_rows()) == set()
    for settings.PRIVATE in (False, True):
        assert answers(player) == playing
        assert set(answers(revoked).values()) == {403}


def test_a_revoked_token_is_a_stranger_again(private, site, user):
    program = Program(user, "read")
    with site.socket(f"/ws/challenges/{make_daily().pk}/leaderboard/", program) as socket:
        socket.read()
        revoke(user.pk)
        with pytest.raises(ConnectionClosed) as closed:
            socket.read_until(lambda message: False)
    assert closed.value.rcvd.code == 1008
    for route in ("challenges/today/", "nothing/"):
        assert refusal(program.read(route)) == (403, "forbidden")
