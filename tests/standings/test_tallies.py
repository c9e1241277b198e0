from io import StringIO
from threading import Event

import pytest
from django.core.management import call_command
from django.db import connection, transaction

from apps.core import clock
from apps.operations import backlog
from apps.play import endings, moderation
from apps.standings import site_boards, tallies
from apps.standings.boards import Leaderboard
from apps.standings.models import Board, SiteTally, Tally
from apps.standings.places import places_of
from tests.support.factories import finish, make_daily, make_user, play, start_ranked
from tests.support.waiting import at_once


def figures(daily, attempts):
    board, month = Leaderboard(daily), site_boards.month_totals("summit", clock.today())
    users = [attempt.user_id for attempt in attempts]
    return {
        "board": board.document(),
        "spread": board.spread(),
        "places": [places_of(user, [daily]) for user in users],
        "month": (month.total(), [month.row_of(user) for user in users]),
    }


def test_merging_changes_no_figure_and_leaves_one_row_for_each_merit(db):
    daily = make_daily()
    attempts = [finish(start_ranked(make_user(f"p{n}x"), daily), 1 + n % 4) for n in range(9)]
    moderation.remove_result(attempts[3].pk, "A test")
    moderation.remove_result(attempts[7].pk, "A test")
    pending = figures(daily, attempts)
    assert (pending["board"]["version"], pending["board"]["total"]) == (11, 7)

    backlog.work()
    assert figures(daily, attempts) == pending
    assert sorted(Tally.objects.values_list("sort_key", "count")) == [(10, 5), (20, 2)]
    assert not SiteTally.objects.filter(pending=True).exists()


def test_games_that_finish_merge_the_tallies_without_the_worker(transactional_db, monkeypatch):
    monkeypatch.setattr(tallies, "MERGE_CHANCE", 1)
    daily = make_daily()
    attempts = [play(start_ranked(make_user(f"p{n}x"), daily), ["4"]) for n in range(8)]
    at_once(*(lambda attempt=attempt: endings.resign(attempt.pk) for attempt in attempts[1:]))
    endings.resign(attempts[0].pk)
    assert (Tally.objects.get().count, Board.objects.get().total) == (8, 8)
    assert (Leaderboard(daily).version, site_boards.best_scores("summit").total()) == (8, 8)
    call_command("rebuild", stdout=(report := StringIO()))
    assert len(report.getvalue().splitlines()) == report.getvalue().count("Changed 0 of")


@pytest.mark.parametrize("chance", [0, 1])
def test_equal_results_do_not_wait_for_each_other(transactional_db, monkeypatch, chance):
    """On SQLite all writers take turns, so there the first is let go before the second begins."""
    monkeypatch.setattr(tallies, "MERGE_CHANCE", chance)
    daily, is_uncommitted, has_finished = make_daily(), Event(), Event()
    slow, quick = (play(start_ranked(make_user(name), daily), ["4"]) for name in ("slow", "quick"))

    def finish_slowly():
        with transaction.atomic():
            endings.resign(slow.pk)
            is_uncommitted.set()
            return connection.vendor == "sqlite" or has_finished.wait(20)

    def finish_quickly():
        is_uncommitted.wait(20)
        endings.resign(quick.pk)
        has_finished.set()
        return Leaderboard(daily).place_of(quick.user_id).rank

    assert at_once(finish_slowly, finish_quickly) == [True, 1]
    assert Leaderboard(daily).ranking().counts == {10: 2}


def test_a_viewer_who_names_a_result_gets_its_place_with_each_message(site):
    daily = make_daily()
    mine = finish(start_ranked(make_user("ada"), daily), 1)
    path = f"/ws/challenges/{daily.pk}/leaderboard/"
    with site.socket(path) as follower, site.socket(path) as other:
        follower.read()
        for ignored in ("ping", '{"score": "ten"}'):
            follower.connection.send(ignored)
        assert follower.ask({"score": mine.score, "moves": 1})["place"] == {"rank": 1, "tied": 1}
        for name, moves in (("better", 4), ("equal", 2)):
            finish(start_ranked(make_user(name), daily), moves)
        last, plain = (each.read_until(lambda b: b["total"] == 3) for each in (follower, other))
    assert last == plain | {"place": {"rank": 2, "tied": 2}}
    assert "place" not in plain
