import time
from datetime import timedelta

import pytest

from apps.core import clock, relay
from apps.play import endings, moderation
from apps.standings import boards, site_boards
from apps.standings.boards import Leaderboard
from tests.support.clients import Caller, refusal
from tests.support.factories import finish, make_daily, make_special, make_user, play, start_ranked
from tests.support.vectors import WINS


def enter(challenge, name, moves):
    return endings.resign(play(start_ranked(make_user(name), challenge), moves).pk)


def places(board):
    return [(entry["rank"], entry["player"]) for entry in board["entries"]]


def test_summit_ranks_by_score_and_lists_ties_by_who_finished_first(guest):
    daily = make_daily()
    for name, moves in [("last", "d"), ("first", "4 d 3"), ("slow", "4 d"), ("quick", "4")]:
        enter(daily, name, moves.split())
    play(start_ranked(make_user("unfinished"), daily), WINS["summit"]["moves"][:9])
    board = guest.read(f"challenges/{daily.pk}/leaderboard/").json()
    assert places(board) == [(1, "first"), (2, "slow"), (2, "quick"), (4, "last")]
    assert (board["total"], board["version"], board["me"]) == (4, 4, None)
    assert board["entries"][0] == {
        "rank": 1, "player": "first", "score": 20, "moves": 3, "won": False, "attempt": None,
    }  # fmt: skip


def test_sunflower_ranks_by_score_then_fewer_moves(guest):
    daily = make_daily("sunflower")
    games = [("long", "5-f d"), ("undid", "5-f 4-f u"), ("short", "5-f"), ("more", "5-f 4-f d d")]
    for name, moves in games:
        enter(daily, name, moves.split())
    board = guest.read(f"challenges/{daily.pk}/leaderboard/").json()
    assert places(board) == [(1, "more"), (2, "undid"), (2, "short"), (4, "long")]


def test_pages_ranks_and_percentiles_agree_with_a_plain_sort(db, monkeypatch):
    monkeypatch.setattr(boards, "PAGE_SIZE", 4)
    daily, line = make_daily(), WINS["summit"]["moves"]
    attempts = [enter(daily, f"p{n}x", line[: 1 + n * 7 % 5]) for n in range(22)]
    ordered = sorted(attempts, key=lambda attempt: (-attempt.score, attempt.ended_at))

    board = Leaderboard(daily)
    entries = [entry for page in range(1, board.pages + 2) for entry in board.entries(page)]
    assert [entry["player"] for entry in entries] == [a.user.username for a in ordered]
    for index, (attempt, entry) in enumerate(zip(ordered, entries, strict=True)):
        place = board.place_of(attempt.user_id)
        assert entry["rank"] == 1 + sum(other.score > attempt.score for other in attempts)
        assert board.entry_at(place) == entry
        assert place.percentile == 100 * sum(o.score < attempt.score for o in attempts) // 21
        assert board.page_of(attempt.user_id) == index // 4 + 1
    assert sum(board.spread().values()) == 22

    table = site_boards.best_scores("summit")
    rows = [row for page in range(1, 7) for row in table.rows(page, size=4)]
    assert sorted((r.rank, r.player) for r in rows) == sorted(places({"entries": entries}))
    assert table.row_of(ordered[-1].user_id).rank == entries[-1]["rank"]


def test_a_page_holds_fifty_and_me_is_found_beyond_it(db):
    daily = make_daily()
    for number in range(51):
        enter(daily, f"p{number}x", ["4"])
    me = Caller(enter(daily, "me", ["d"]).user)
    route = f"challenges/{daily.pk}/leaderboard/"
    first, second = me.read(route).json(), me.read(route + "?page=2").json()
    assert (len(first["entries"]), first["me"]["rank"]) == (50, 52)
    assert places(second) == [(1, "p50x"), (52, "me")]
    assert me.read(route + f"?page={10**30}").json()["entries"] == []
    assert refusal(me.read(route + "?page=0")) == (400, "malformed")


def test_the_win_rate_board_starts_at_twenty_games(user):
    for game in range(20):
        assert site_boards.win_rates("sunflower").rows() == []
        finish(start_ranked(user, make_special("sunflower")), None if game < 3 else 1)
    assert site_boards.win_rates("sunflower").rows() == [site_boards.Row(1, "ada", 15, 20)]


def test_a_known_deal_counts_on_its_own_board_only(caller):
    known = make_daily(known=True)
    finish(start_ranked(caller.user, known))
    assert caller.read(f"challenges/{known.pk}/leaderboard/").json()["total"] == 1
    stats = caller.read("players/ada/stats/").json()["summit"]
    assert (stats["played"], stats["best_score"], stats["current_streak"]) == (0, None, 0)
    assert site_boards.month_totals("summit", clock.today()).rows() == []


@pytest.fixture
def no_polling(monkeypatch):
    monkeypatch.setattr(relay, "POLL_SECONDS", 3600)


def test_the_socket_pushes_what_the_api_shows(site, guest, no_polling):
    daily = make_daily()
    with site.socket(f"/ws/challenges/{daily.pk}/leaderboard/") as socket:
        empty = {"total": 0, "entries": [], "spread": {}, "voided": False, "replaced": False}
        assert socket.read() == empty | {"version": 0}
        attempt = enter(daily, "ada", ["4"])
        assert (
            socket.read() | {"me": None} == guest.read(f"challenges/{daily.pk}/leaderboard/").json()
        )
        moderation.remove_result(attempt.pk, "A test")
        assert socket.read() == empty | {"version": 2}


def test_close_changes_share_a_message_and_the_last_is_kept(site, no_polling):
    daily = make_daily()
    running = [play(start_ranked(make_user(f"p{n}x"), daily), ["4"]) for n in range(12)]
    path = f"/ws/challenges/{daily.pk}/leaderboard/"
    with site.socket(path) as socket:
        totals, began = [socket.read()["total"]], time.monotonic()
        for attempt in running:
            endings.resign(attempt.pk)
        with site.socket(path) as latecomer:
            assert latecomer.read()["total"] == 12
        while totals[-1] < 12:
            totals.append(socket.read()["total"])
    assert totals == sorted(set(totals))
    assert len(totals) <= 2 + (time.monotonic() - began) / relay.COALESCE_SECONDS


def test_a_lost_announcement_only_delays(site, monkeypatch, time_machine):
    monkeypatch.setattr(relay.relay, "announce", lambda topic: None)
    monkeypatch.setattr(relay, "POLL_SECONDS", 0.1)
    daily = make_daily()
    with site.socket(f"/ws/challenges/{daily.pk}/leaderboard/") as socket:
        socket.read()
        attempt = enter(daily, "ada", ["4"])
        assert socket.read()["entries"][0]["attempt"] is None
        time_machine.move_to(daily.seals_at + timedelta(seconds=1))
        assert socket.read()["entries"][0]["attempt"] == str(attempt.pk)
