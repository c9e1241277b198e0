import pytest
from playwright.sync_api import expect

from apps.accounts.players import Player
from apps.core.refusals import Unavailable
from apps.play import group_commit, replies, starts
from tests.browser.table import SUMMIT, Table, sit_down
from tests.browser.waits import wait_for_events
from tests.browser.wire import wire_to
from tests.support.factories import play, start_free
from tests.support.vectors import WINS
from tests.support.waiting import eventually

BROKEN_CONNECTION = r"WebSocket connection|net::ERR_"

# The winning line has a run of seven after its first two moves.
BEFORE_RUN, RUN = SUMMIT[:2], SUMMIT[2:9]


@pytest.fixture
def wire(site):
    with wire_to(site) as wire:
        yield wire


@pytest.fixture
def table(wire, new_page, user):
    """A table that reaches the server through the wire."""
    page = new_page(user, tolerate=BROKEN_CONNECTION)
    return Table(page, play(start_free(user), BEFORE_RUN))


def connect(table, wire):
    with table.page.expect_websocket() as opening:
        greetings = []
        table.page.on("websocket", lambda socket: socket.on("framereceived", greetings.append))
        table.open(f"{wire.url}/play/summit/")
    if not greetings:
        opening.value.wait_for_event("framereceived")
    return greetings


def test_five_quick_plays_all_show_before_the_first_reply(table, wire):
    received = connect(table, wire)
    # Replies are 300 ms late, and held beyond that so that a slow machine cannot miss the moment.
    wire.delay = 0.3
    wire.mute()
    for move in RUN[:5]:
        table.by_keys(move)

    table.expect_view(table.attempt.replay().play_all(RUN[:5]).position.view())
    assert len(received) == 1

    wire.restore()
    table.expect_log(BEFORE_RUN + RUN[:5])


def test_only_a_hidden_card_waits_for_the_server(table, wire):
    connect(table, wire)
    wire.mute()
    for move in (RUN[0], "d", "d"):
        table.by_keys(move)

    expect(table.button("Stock, 13 cards")).to_be_visible()
    assert table.drawn()["open"][-1] is None

    wire.restore()
    table.expect_log([*BEFORE_RUN, RUN[0], "d", "d"])


def test_a_cut_connection_loses_and_doubles_no_move(table, wire):
    connect(table, wire)
    # The server takes a move, but its reply is lost. The same column fits three times running.
    table.play(RUN[:1])
    wire.mute()
    table.by_keys(RUN[1])
    eventually(lambda: table.stored().seq == 4)
    wire.cut()

    for move in [*RUN[2:], "d"]:
        table.by_keys(move)
    expect(table.page.locator(".outage")).to_be_visible()
    expect(table.figure("score")).to_have_text("290")

    wire.restore()
    expect(table.page.locator(".outage")).to_be_hidden()
    table.expect_log(SUMMIT[:10])


def test_without_websockets_moves_go_by_http(table, wire):
    wire.refuses_sockets = True
    table.open(f"{wire.url}/play/summit/")
    with table.page.expect_request("**/moves/"):
        table.play(SUMMIT[2:12])

    table.expect_log(SUMMIT[:12])
    expect(table.page.locator(".outage")).to_be_hidden()


def test_a_busy_server_is_asked_again(new_page, user, monkeypatch):
    outages, make_moves = (
        [Unavailable("Away just now."), Unavailable("Away just now.")],
        replies.make_moves,
    )

    def busy_at_first(*arguments):
        if outages:
            raise outages.pop()
        return make_moves(*arguments)

    monkeypatch.setattr(replies, "make_moves", busy_at_first)
    # In an outage the socket's short way stores nothing either.
    monkeypatch.setattr(group_commit, "write_together", lambda appends: [False] * len(appends))
    table = sit_down(new_page(user, tolerate="503"), user, "summit")
    table.play(BEFORE_RUN)

    table.expect_log(BEFORE_RUN)
    assert outages == []


def test_a_guest_is_dealt_a_game_and_a_reload_resumes_it(new_page, db):
    table = Table(new_page()).open("/play/summit/")
    table.play("dd")
    before = table.drawn()

    table.page.reload()
    after = table.saved().drawn()
    assert after.pop("open")[-1] == before.pop("open")[-1]
    assert after == before


def test_a_stale_tab_catches_up(table, wire):
    connect(table, wire)
    elsewhere = play(table.stored(), ["d"])
    table.by_keys(RUN[0])
    expect(table.spoken).to_contain_text("continued in another tab")
    table.expect_log([*BEFORE_RUN, "d"])

    play(elsewhere, ["d"])
    table.page.evaluate("dispatchEvent(new Event('focus'))")
    expect(table.button("Stock, 13 cards")).to_be_visible()
    table.expect_log([*BEFORE_RUN, "d", "d"])


def test_a_move_made_while_the_history_loads_is_shown_once(new_page, user):
    attempt = starts.practise_seed(Player(user.pk), "summit", WINS["summit"]["seed"], BEFORE_RUN)
    table, held = Table(new_page(user), attempt), []
    table.page.route("**/replay/", lambda route: held.append(route), times=1)
    with table.page.expect_request("**/replay/"):
        table.open(f"/attempts/{attempt.pk}/")
    table.play(RUN[:1])
    wait_for_events(table.page, held)
    held[0].continue_()

    for _ in range(3):
        table.button("Undo").click()
    table.expect_log([*BEFORE_RUN, RUN[0], "u", "u", "u"])
