"""Work in proportion to the site is the worker's. A request does the same however much is due."""

from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from apps.accounts.models import User
from apps.challenges import vetting, voiding
from apps.challenges.models import Challenge
from apps.core import clock
from apps.operations import backlog, upkeep
from apps.personal_data import deletion
from apps.play import endings
from apps.play.models import Attempt
from apps.staff.models import StaffAction
from apps.standings import site_boards, voided
from apps.standings.boards import Leaderboard
from apps.standings.live import BoardFeed
from apps.standings.models import PlayerTotal, Result, SiteTally
from tests.pages.histories import fill_board, give_history, past_dailies
from tests.pages.reading import words
from tests.support.clients import Caller, refusal
from tests.support.factories import (
    finish,
    make_daily,
    make_organiser,
    make_user,
    play,
    start_free,
    start_ranked,
)
from tests.support.waiting import eventually


def abandon(daily, count, prefix="left"):
    return [play(start_ranked(make_user(f"{prefix}{n}x"), daily), ["4"]) for n in range(count)]


def writes_during(action):
    with CaptureQueriesContext(connection) as queries:
        action()
    return [
        q["sql"] for q in queries if q["sql"].lstrip().startswith(("UPDATE", "INSERT", "DELETE"))
    ]


def is_consistent():
    call_command("audit", stdout=StringIO())
    call_command("rebuild", stdout=(report := StringIO()))
    return [line.startswith("Changed 0 of") for line in report.getvalue().splitlines()] == [
        True
    ] * 3


def seal(daily, time_machine):
    time_machine.move_to(daily.seals_at + timedelta(minutes=1))
    for game in ("summit", "sunflower"):
        make_daily(game)


def test_readers_leave_many_abandoned_games_to_the_worker(caller, time_machine):
    daily = make_daily()
    finish(start_ranked(caller.user, daily), 1)
    abandon(daily, 12)
    seal(daily, time_machine)
    notices = {
        "/": "Yesterday, so far",
        f"/challenges/{daily.pk}/": "still being added",
        "/boards/": "still being counted",
        "/boards/summit/best/": "still being counted",
    }
    for path in [*notices, "/archive/", f"/api/v1/challenges/{daily.pk}/leaderboard/"]:
        assert writes_during(lambda path=path: caller.get(path)) == []
    assert writes_during(lambda: BoardFeed(daily.pk).snapshot(None)) == []
    assert all(notice in words(caller.get(path)) for path, notice in notices.items())

    assert backlog.work()
    assert Leaderboard(daily).total == site_boards.best_scores("summit").total() == 13
    assert not any(notice in words(caller.get(path)) for path, notice in notices.items())
    assert is_consistent()


def test_with_no_worker_the_months_board_has_an_expired_result(guest, time_machine):
    abandon(daily := make_daily(), 1)
    seal(daily, time_machine)
    assert "left0x" in words(guest.get(f"/boards/summit/month/?month={daily.day:%Y-%m}"))


def test_a_large_void_shows_at_once_and_is_finished_by_the_worker(guest, monkeypatch):
    monkeypatch.setattr(voided, "WITHDRAWN_AT_ONCE", 2)
    daily = make_daily()
    fill_board(daily, [f"p{n}x" for n in range(8)])
    abandon(daily, 4)
    voiding.void(daily.pk, "Faulty")
    assert (Result.objects.count(), Attempt.objects.running().count()) == (6, 2)
    assert guest.read(f"challenges/{daily.pk}/leaderboard/").json()["total"] == 0
    assert "still being counted" in words(guest.get("/boards/"))
    name = Result.objects.first().user.username
    assert guest.read(f"players/{name}/stats/").json()["summit"]["played"] == 0

    backlog.work()
    assert Result.objects.count() == PlayerTotal.objects.count() == 0
    assert not Attempt.objects.running().exists()
    assert is_consistent()


def test_a_long_history_is_gone_from_sight_at_once_and_removed_by_the_worker(caller, user, guest):
    dailies = past_dailies(30)
    give_history(user, dailies, free=120)
    fill_board(dailies[0], ["rival"])
    deletion.delete_account(user)

    left = Attempt.objects.filter(user=user)
    assert left.count() > 100
    assert guest.read(f"attempts/{left.first().pk}/").status_code == 404
    assert guest.get("/players/ada/").status_code == 404
    assert not caller.get("/").context["user"].is_authenticated
    assert sum(Leaderboard(daily).total for daily in dailies) == 1
    assert [row.player for row in site_boards.best_scores("summit").rows()] == ["rival"]
    assert make_user("ada").pk != user.pk
    assert is_consistent()

    backlog.work()
    assert sorted(User.objects.values_list("username", flat=True)) == ["ada", "rival"]
    assert Attempt.objects.count() == 1


def test_a_game_that_ends_after_its_account_was_deleted_leaves_no_result(user, monkeypatch):
    monkeypatch.setattr(deletion, "delete_some", lambda user_id: False)
    attempt = play(start_ranked(user, daily := make_daily()), ["4"])
    deletion.delete_account(user)
    endings.resign(attempt.pk)
    assert (Leaderboard(daily).total, PlayerTotal.objects.count()) == (0, 0)


def test_the_worker_takes_a_backlog_in_turns(worker, monkeypatch):
    monkeypatch.setattr("apps.operations.tasks.BACKLOG_TURN_SECONDS", 0)
    monkeypatch.setattr(backlog, "ROWS_AT_ONCE", 2)
    monkeypatch.setattr(voided, "WITHDRAWN_AT_ONCE", 0)
    fill_board(daily := make_daily(), [f"p{n}x" for n in range(7)])
    voiding.void(daily.pk, "Faulty")
    eventually(lambda: not Result.objects.exists())


def test_a_void_that_meets_a_deletion_is_done_and_logged(user, monkeypatch):
    finish(start_ranked(user, daily := make_daily()))
    recount = endings.apply_void
    monkeypatch.setattr(
        endings, "apply_void", lambda id: (deletion.delete_account(user), recount(id))
    )
    page = f"/admin/challenges/challenge/{daily.pk}/preview/"
    assert Caller(make_organiser()).post(page, {"do": "void", "reason": "Why"}).status_code == 302
    assert StaffAction.objects.get().action == "Voided: Why"


def test_resigning_a_game_that_has_just_been_deleted_is_not_found(caller, monkeypatch):
    attempt, resign = start_free(caller.user), endings.resign
    monkeypatch.setattr(endings, "resign", lambda id: (Attempt.objects.all().delete(), resign(id)))
    assert refusal(caller.call(f"attempts/{attempt.pk}/resign/")) == (404, "not_found")


@pytest.mark.parametrize("damage", [{"log": "4 1 1 1"}, {"log": "?"}, {"deck": "AS"}])
def test_a_damaged_game_spoils_only_itself(guest, time_machine, damage):
    broken, sound = abandon(daily := make_daily(), 2)
    Attempt.objects.filter(pk=broken.pk).update(**damage)
    seal(daily, time_machine)
    for visitor in (guest, Caller(broken.user)):
        for path in ("/", "/archive/", f"/challenges/{daily.pk}/", "/players/left0x/"):
            assert visitor.get(path).status_code == 200
    replay = guest.get(f"/attempts/{broken.pk}/review/")
    assert (replay.status_code, "moves are damaged" in replay.text) == (409, True)
    assert Result.objects.get().pk == sound.pk
    with pytest.raises(CommandError, match="1 of 2 attempts"):
        call_command("audit", stdout=StringIO())


def test_a_damaged_free_game_does_not_bar_the_next(caller):
    Attempt.objects.filter(pk=start_free(caller.user).pk).update(log="1 1 1", seq=3)
    assert caller.get("/play/summit/").status_code == 200
    assert caller.call("attempts/", {"game": "summit"}).status_code == 201


def test_a_row_that_fails_is_put_off_and_stops_nothing(db, time_machine, monkeypatch, caplog):
    broken, *_ = abandon(daily := make_daily(), 3)
    time_machine.move_to(daily.seals_at)
    announce = endings.report_result
    monkeypatch.setattr(endings, "report_result", lambda a: 1 / 0 if a == broken else announce(a))
    monkeypatch.setattr(vetting, "coming_days", lambda: 1 / 0)
    upkeep.sweep()
    assert Attempt.objects.running().get() == broken
    assert Challenge.objects.filter(day=clock.today(), winnable=True).count() == 2
    assert caplog.text.count("A row is put off") == 1
    assert "The sweep failed in" in caplog.text


def test_the_hourly_merge_reaches_every_figure_however_many_rows_each_has(db):
    SiteTally.objects.bulk_create(
        SiteTally(figure=figure, sort_key=1, count=1) for figure in "abc" for _ in range(60)
    )
    backlog.work()
    assert list(SiteTally.objects.values_list("count", "pending")) == [(60, False)] * 3
