from datetime import date, timedelta
from decimal import Decimal

import pytest

from apps.challenges import voiding
from apps.core import clock
from apps.games.sunflower import SUNFLOWER
from apps.play import endings
from apps.standings.arithmetic import ratio, win_percent
from apps.standings.statistics import compared, totals_of
from apps.standings.streaks import Streak, streak_of
from tests.support.clients import refusal
from tests.support.factories import finish, make_daily, make_user, play, start_free, start_ranked


def test_the_inventors_percentages_are_reproduced():
    assert (win_percent(735, 1_186), win_percent(5_138, 9_974)) == (
        Decimal("61.97"),
        Decimal("51.51"),
    )


def test_halves_round_up():
    assert (ratio(1, 8), ratio(5, 8), ratio(1, 0)) == (Decimal("0.13"), Decimal("0.63"), None)


def test_the_api_gives_numbers_and_nulls(user, guest):
    for moves in (None, 1, 2):
        finish(start_free(user, "sunflower"), moves)
    stats = guest.read("players/ADA/stats/").json()
    fields = ("played", "won", "win_percent", "average_score", "best_score")
    assert [stats["sunflower"][field] for field in fields] == [3, 1, 33.33, 18.33, 52]
    assert [stats["summit"][field] for field in fields] == [0, 0, None, None, None]
    assert refusal(guest.read("players/nobody/stats/")) == (404, "not_found")


def test_the_sites_average_is_over_all_games(user):
    finish(start_free(user, "sunflower"))
    for _ in range(3):
        finish(start_free(make_user(f"other{_ + 2}"), "sunflower"), 2)
    total = totals_of(user.pk)["sunflower"]["all"]
    _, *published, site = compared("ada", total, SUNFLOWER.comparison)
    assert [str(each.win_percent) for each in published] == ["61.97", "51.51"]
    assert (site.played, site.win_percent, site.average_score) == (4, 25, Decimal("14.5"))


def test_walking_away_protects_neither_percentage_nor_run(user, guest, time_machine):
    finish(start_free(user))
    daily = make_daily()
    play(start_ranked(user, daily), ["d"])
    finish(start_free(user))
    play(start_free(user), ["d"])

    def figures():
        stats = guest.read("players/ada/stats/").json()["summit"]
        return stats["win_percent"], stats["current_run"], stats["longest_run"]

    assert figures() == (100, 2, 2)
    time_machine.move_to(daily.seals_at)
    assert figures() == (66.67, 1, 1)
    time_machine.shift(timedelta(days=8))
    assert figures() == (50, 0, 1)


@pytest.mark.parametrize(
    ("days", "expected"),
    [
        # A mark a day up to today: played, missed, no daily, voided after playing, voided unplayed.
        ("PPP", Streak(3, 3)),
        ("PP.", Streak(2, 2)),
        ("PP..", Streak(0, 2)),
        ("PPP.P", Streak(1, 3)),
        ("P  P", Streak(2, 2)),
        ("PVP", Streak(2, 2)),
        ("PvP", Streak(2, 2)),
    ],
)
def test_streaks(user, time_machine, days, expected):
    to_void = []
    for offset, mark in enumerate(days):
        time_machine.move_to(clock.midnight(date(2028, 2, 27) + timedelta(offset)))
        daily = None if mark == " " else make_daily()
        if mark in "PV":
            finish(start_ranked(user, daily), 1)
        to_void += [daily] if mark in "Vv" else []
    for daily in to_void:
        voiding.void(daily.pk, "Faulty")
    assert streak_of(user.pk, "summit") == expected


def test_a_streak_lives_while_yesterdays_game_can_be_finished(user, time_machine):
    time_machine.move_to("2027-03-09 12:00+00:00")
    finish(start_ranked(user, make_daily()), 1)
    time_machine.move_to("2027-03-10 23:59+00:00")
    late = start_ranked(user, make_daily())
    time_machine.move_to("2027-03-11 00:30+00:00")
    assert streak_of(user.pk, "summit").current == 1
    endings.resign(play(late, ["4"]).pk)
    assert streak_of(user.pk, "summit").current == 2


def test_an_attempt_never_moved_in_does_not_hold_a_streak(user, time_machine):
    time_machine.move_to("2027-03-09 12:00+00:00")
    finish(start_ranked(user, make_daily()), 1)
    time_machine.move_to("2027-03-10 12:00+00:00")
    start_ranked(user, make_daily())
    time_machine.move_to("2027-03-11 01:00+00:00")
    assert streak_of(user.pk, "summit") == Streak(0, 1)
