import pytest
from playwright.sync_api import expect

from apps.accounts.models import User
from apps.accounts.players import Player
from apps.challenges.voiding import void
from apps.core.refusals import Unavailable
from apps.play import group_commit, replies, starts
from apps.play.models import Attempt
from tests.browser.table import SUMMIT, Table, sit_down
from tests.browser.waits import wait_for_events
from tests.browser.wire import wire_to
from tests.support.factories import make_daily, play, start_free, start_ranked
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


def test_a_draw_waits_for_its_card_and_is_not_repeated_unseen(table, wire):
    connect(table, wire)
    wire.mute()
    for move in (RUN[0], "d", "d"):
        table.by_keys(move)

    expect(table.button("Stock, 14 cards")).to_be_visible()
    expect(table.spoken).to_have_text("The next card is still loading.")
    expect(table.saving).to_contain_text("New cards show when the server answers.")
    assert table.drawn()["open"][-1] is None

    wire.restore()
    table.expect_log([*BEFORE_RUN, RUN[0], "d"])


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


def stall_and_play(table, wire, moves):
    wire.stall()
    for move in moves:
        table.by_keys(move)
    expect(table.saving).to_contain_text("Saving your moves")


def close_and_return(table, wire, path):
    """What the closed tab had sent never arrives."""
    context = table.page.context
    table.page.close()
    wire.cut()
    wire.restore()
    table = Table(context.new_page(), table.attempt)
    table.page.goto(wire.url + path)
    return table


def kept(table):
    return table.page.evaluate("Object.keys(localStorage).filter((key) => /^unsent/.test(key))")


@pytest.mark.parametrize("arrived", [0, 3])
def test_eight_moves_on_a_stalled_link_outlive_their_tab(table, wire, arrived):
    connect(table, wire)
    stall_and_play(table, wire, SUMMIT[2:10])
    assert table.stored().entries == BEFORE_RUN
    if arrived:  # And staff have renamed the player meanwhile.
        play(table.stored(), RUN[:arrived])
        User.objects.update(username="Ada")

    table = close_and_return(table, wire, f"/attempts/{table.attempt.pk}/")
    table.expect_log(SUMMIT[:10])
    expect(table.warning).to_have_count(0)
    assert kept(table) == []


def test_two_tabs_neither_lose_nor_double_a_move(table, wire):
    wire.refuses_sockets, held = True, []
    table.page.route("**/moves/", lambda route: held.append(route))
    table.open(f"{wire.url}/play/summit/")
    for move in RUN[:3]:
        table.by_keys(move)
    other = Table(table.page.context.new_page(), table.attempt)
    other.open(f"{wire.url}/play/summit/").expect_log(BEFORE_RUN + RUN[:3])
    other.page.close()

    table.by_keys(RUN[3])
    table.page.route("**/moves/", lambda route: route.continue_())
    held[-1].continue_()
    table.expect_log(BEFORE_RUN + RUN[:4])
    expect(table.warning).to_have_count(0)


def test_moves_that_come_too_late_are_reported_at_any_table(wire, new_page, user):
    daily = make_daily()
    page = new_page(user, tolerate=f"{BROKEN_CONNECTION}|409")
    table = Table(page, play(start_ranked(user, daily), BEFORE_RUN))
    stall_and_play(table.open(f"{wire.url}/daily/summit/"), wire, RUN[:2])
    void(daily.pk, "The cards leaked.")

    table = close_and_return(table, wire, "/play/sunflower/")
    expect(table.warning).to_have_text(
        "2 moves that you made could not be saved. That game had already ended."
    )
    assert kept(table) == []


def test_old_and_broken_entries_are_cleared_and_another_players_are_left(table):
    table.page.add_init_script("""
        const entry = { attempt: "a", seq: 0, moves: ["d"], player: "grace", time: Date.now() };
        localStorage["unsent-moves:hers"] = JSON.stringify(entry);
        localStorage["unsent-moves:old"] = JSON.stringify({ ...entry, time: 0 });
        localStorage["unsent-moves:broken"] = "{";
    """)
    assert kept(table.open("/play/summit/")) == ["unsent-moves:hers"]


def test_without_storage_play_goes_on_and_the_table_says_what_is_at_stake(table, wire):
    table.page.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('No'); } })"
    )
    connect(table, wire)
    stall_and_play(table, wire, RUN[:2])
    expect(table.saving).to_contain_text("Keep this page open")
    wire.restore()
    table.expect_log(BEFORE_RUN + RUN[:2])
    expect(table.saving).to_have_count(0)


def test_offline_a_new_deal_says_so_and_the_game_goes_on(table, wire):
    connect(table, wire)
    wire.cut()
    table.by_keys(RUN[0])
    expect(table.saving).to_contain_text("Your moves are kept in this browser")
    table.button("New deal").click()
    table.button("Yes, deal again").click()
    expect(table.notice).to_contain_text("cannot be reached")

    table.by_keys(RUN[1])
    wire.restore()
    table.expect_log(BEFORE_RUN + RUN[:2])
    assert Attempt.objects.count() == 1


def test_the_result_asks_again_once_the_browser_is_back_online(table):
    def fail_offline(route):
        table.page.evaluate("Object.defineProperty(navigator, 'onLine', { value: false })")
        route.abort()

    table.open("/play/summit/").page.route("**/summary/", fail_offline, times=1)
    table.resign()
    expect(table.button("Share")).to_be_visible()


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
