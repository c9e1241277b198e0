import csv
import io
import re
from datetime import timedelta

import pytest

from apps.challenges.voiding import void
from apps.core import clock
from apps.core.server import threads
from apps.exports import tables
from apps.leagues import members
from apps.pages.views import exports
from apps.play import endings
from apps.standings import boards, site_boards
from config.urls import pool_for
from tests.seasons.steps import make_season, score
from tests.support.clients import Caller
from tests.support.contests import attempt_in, ended_season, finished_race, lobby, running_race
from tests.support.factories import finish, make_daily, make_user, play, start_ranked
from tests.support.vectors import WINS


@pytest.fixture
def league(user):
    return members.create_league(user, "Ridge")


@pytest.fixture
def zoe(league):
    members.join(zoe := make_user("Zoë"), league.invite_token)
    return zoe


@pytest.fixture
def daily(user, zoe):
    """A bot from outside the league has won it, and the members are tied."""
    finish(start_ranked(make_user("007", is_bot=True), daily := make_daily()))
    for member in user, zoe:
        score(member, daily, 1)
    return daily


def rows_of(reply):
    text = reply.getvalue().decode("utf-8-sig")
    return [" ".join(cell or "_" for cell in row) for row in csv.reader(io.StringIO(text))]


def offered(caller, page):
    """The rows of each file that the page links to, with the lines of its text."""
    links = dict.fromkeys(re.findall(r'href="([^"]*standings\.csv[^"]*)"', caller.get(page).text))
    return [
        (rows_of(caller.get(link)), caller.get(link.replace(".csv", ".txt")).text.split("\n"))
        for link in links
    ]


def test_a_challenges_file_has_every_page(guest, daily, monkeypatch):
    monkeypatch.setattr(boards, "PAGE_SIZE", 1)
    [(rows, text)] = offered(guest, f"/challenges/{daily.pk}/")
    assert rows[0] == "Rank Player Score Moves Won Bot"
    assert rows[1] == f"1 '007 1065 {len(WINS['summit']['moves'])} Yes Yes"
    assert sorted(rows[2:]) == ["2 Zoë 10 1 No No", "2 ada 10 1 No No"]
    assert text[1:3] == ["Standings so far", "🥇 007 🤖 · 1,065 points 🚩 cleared"]
    assert text[-1] == f"http://testserver{daily.short_path}"


def test_moves_that_split_a_tie_are_told(guest, user, zoe):
    daily = make_daily("sunflower")
    for player, moves in (user, ["d"]), (zoe, ["d", "d"]):
        endings.resign(play(start_ranked(player, daily), moves).pk)
    [(_, text)] = offered(guest, f"/challenges/{daily.pk}/")
    assert text[2:4] == ["🥇 ada · 0 of 52 cards · 1 move", "🥈 Zoë · 0 of 52 cards · 2 moves"]


def test_a_league_has_its_own_ranks_today_and_for_the_month(caller, league, daily):
    (today, text), (other_game, empty), (month, monthly) = offered(caller, f"/leagues/{league.pk}/")
    assert sorted(today[1:]) == ["1 Zoë 10 1 No No", "1 ada 10 1 No No"]
    assert text[0].endswith(" · Ridge")
    assert text[-1].endswith(f"/leagues/{league.pk}/days/?day={daily.day}")
    assert (other_game[1:], empty[2]) == ([], "No results.")
    assert month == ["Rank Player Total Games Bot", "1 ada 10 1 No", "1 Zoë 10 1 No"]
    assert monthly[2:-1] == ["🥇 ada · 10", "🥇 Zoë · 10"]


def test_a_month_is_the_one_in_view_and_final_once_its_last_cards_are_shown(
    guest, daily, time_machine
):
    page = f"/boards/summit/month/?month={daily.day:%Y-%m}"
    time_machine.move_to(clock.midnight(daily.day.replace(day=31)))
    last = make_daily()
    for moment, state in (last.closes_at, "Standings so far"), (last.seals_at, "Final standings"):
        time_machine.move_to(moment)
        [(rows, text)] = offered(guest, page)
        assert rows[1:] == ["1 '007 1065 1 Yes", "2 ada 10 1 No", "2 Zoë 10 1 No"]
        assert (text[1], text[-1]) == (state, f"http://testserver{page}")


def test_best_scores_and_winning_percentages(guest, daily, user, monkeypatch):
    [(rows, _)] = offered(guest, "/boards/summit/best/")
    assert rows[:2] == ["Rank Player Best Games Bot", "1 '007 1065 1 Yes"]
    monkeypatch.setattr(site_boards, "MIN_GAMES_FOR_WIN_RATE", 3)
    for ago, moves in enumerate([None, 1, 1]):
        with clock.pretend(clock.now() - timedelta(ago)):
            finish(start_ranked(user, make_daily("sunflower")), moves)
    [(rows, text)] = offered(guest, "/boards/sunflower/wins/")
    assert rows == ["Rank Player Won (%) Games Bot", "1 ada 33.33 3 No"]
    assert text[2] == "🥇 ada · 33.33%"


def test_a_cancelled_deal_has_no_standings_and_is_not_live(guest, daily):
    page = f"/challenges/{daily.pk}/"
    assert "data-final" not in guest.get(page).text
    void(daily.pk, "Leaked")
    assert offered(guest, page) == []
    assert rows_of(guest.get(f"{page}standings.csv"))[1:] == []
    assert "Cancelled." in guest.get(f"{page}standings.txt").text
    assert "data-final" in guest.get(page).text


def test_a_race_has_its_rounds(guest, user, zoe):
    race = finished_race(user, zoe, title="=Friday")
    [(rows, text)] = offered(guest, f"/races/{race.pk}/")
    assert rows == [
        "Rank Player Points Round 1 · Score Round 1 · Moves Round 1 · Points Bot",
        *("1 ada 1.5 0 1 1.5 No", "1 Zoë 1.5 0 1 1.5 No"),
    ]
    assert text[:-1] == ["🏁 =Friday", "Final standings", "🥇 ada · 1½", "🥇 Zoë · 1½"]


def test_a_race_in_its_lobby_has_no_places(guest, user):
    [(rows, text)] = offered(guest, f"/races/{lobby(user).pk}/")
    assert (rows[1:], text[2]) == (["_ ada 0 No"], "No results.")


def test_a_running_round_is_ranked_by_score_as_its_page_is(guest, user, zoe, monkeypatch):
    monkeypatch.setattr("tests.support.contests.fresh_seed", lambda: WINS["summit"]["seed"])
    race = running_race(user, zoe)
    endings.resign(play(attempt_in(race, zoe), WINS["summit"]["moves"][:1]).pk)
    [(rows, text)] = offered(guest, f"/races/{race.pk}/")
    assert rows == ["Rank Player Points Round 1 · Score Bot", "1 Zoë 0 10 No", "2 ada 0 0 No"]
    assert text[1:-1] == ["Round 1 · Standings so far", "🥇 Zoë · 10", "🥈 ada · 0"]


def test_a_running_season_has_its_days_so_far(caller, league, zoe):
    season = make_season(league)
    score(zoe, make_daily(), 1)
    [(rows, text)] = offered(caller, f"/leagues/{league.pk}/seasons/{season.pk}/")
    assert rows == [
        f"Rank Player Points Days {clock.today()} Bot",
        "1 Zoë 1 1 1 No",
        "_ ada 0 0 _ No",
    ]
    assert text[1:-1] == ["Standings so far", "🥇 Zoë · 1"]


def test_an_ended_season_keeps_the_place_of_a_deleted_account(caller, user, league, zoe):
    season = ended_season(league, user, zoe)
    season.standings.filter(user=zoe).update(user=None)
    [(rows, text)] = offered(caller, f"/leagues/{league.pk}/seasons/{season.pk}/")
    assert sorted(rows[1:]) == ["1 A deleted account 1.5 1 1.5 No", "1 ada 1.5 1 1.5 No"]
    assert text[1] == "Final standings"


def test_the_file_is_named_and_follows_the_device(guest, user, zoe):
    path = f"/races/{finished_race(user, zoe, title='Coupe d’été').pk}/standings.csv"
    reply = guest.get(path, headers={"Accept-Language": "it-IT,en;q=0.5"})
    assert reply["Content-Type"] == "text/csv; charset=utf-8"
    assert reply["Content-Disposition"].endswith("filename*=utf-8''Coupe-d-%C3%A9t%C3%A9.csv")
    assert '1;"Zoë";"1,5"' in reply.getvalue().decode()


def test_a_file_is_of_one_moment_and_reads_nothing_while_it_is_sent(
    guest, daily, zoe, monkeypatch, django_assert_num_queries
):
    monkeypatch.setattr(tables, "ROWS_AT_ONCE", 1)
    reply = guest.get("/boards/summit/month/standings.csv")
    with clock.pretend(clock.now() - timedelta(1)):
        finish(start_ranked(zoe, make_daily()))
    with django_assert_num_queries(0):
        assert rows_of(reply)[1:] == ["1 '007 1065 1 Yes", "2 ada 10 1 No", "2 Zoë 10 1 No"]


def test_only_large_files_count_as_downloads(user, daily, settings, monkeypatch):
    settings.RATE_LIMITS, caller = True, Caller(user)
    path = f"/challenges/{daily.pk}/standings.csv"
    assert pool_for("GET", path) is threads.DOWNLOADS
    assert {caller.get(path).status_code for _ in range(13)} == {200}
    monkeypatch.setattr(exports, "LARGE_TABLE", 2)
    assert {caller.get(path).status_code for _ in range(13)} == {200, 429}
