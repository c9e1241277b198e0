from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from apps.accounts.moderation import note_new_name
from apps.challenges import voiding
from apps.challenges.models import Challenge
from apps.core import clock
from apps.leagues import members
from apps.leagues.models import League, PastMembership
from apps.operations import backlog
from apps.personal_data.deletion import delete_account
from apps.play import endings, moderation
from apps.play.models import Attempt
from apps.seasons import champions, changes, checking, counting, documents, ending
from apps.seasons.models import DailyPoints, Season, Standing
from tests.seasons.steps import begin, make_season, score, table
from tests.support.factories import make_daily, make_special, make_user
from tests.support.waiting import at_once

DAY = timedelta(days=1)
SECOND = timedelta(seconds=1)


def test_the_example_of_the_rules(user, league, join):
    season, daily = make_season(league), make_daily()
    for name, moves in (("bo", 2), ("cy", 2), ("di", 1), ("idle", 0)):
        score(join(name), daily, moves)
    score(user, daily, 3)
    score(make_user("outsider"), daily, 2)
    score(user, make_special(), 3)
    join("absent")
    assert table(season) == [
        (1, "ada", 4),
        (2, "bo", 2.5),
        (2, "cy", 2.5),
        (4, "di", 1),
        (5, "absent", 0),
        (5, "idle", 0),
    ]


def test_a_game_counts_by_when_it_began(user, league, join):
    daily, late, gone = make_daily(), make_user("late"), join("gone")
    begun = [begin(each, daily, 2) for each in (late, gone)]
    members.join(late, league.invite_token)
    members.leave(gone, league)
    score(user, daily, 1)
    season = make_season(league)
    assert table(season) == [(1, "ada", 1), (2, "late", 0)]

    for attempt in begun:
        endings.resign(attempt.pk)
    assert table(season) == [(1, "gone", 2), (2, "ada", 1), (3, "late", 0)]
    gone.username = "away"
    gone.save()
    note_new_name(gone)
    score(gone, make_daily("sunflower"), 1)
    members.join(gone, league.invite_token)
    assert table(season) == [(1, "away", 2), (2, "ada", 1), (3, "late", 0)]


def test_an_unranked_result_gives_and_takes_nothing(user, league, join):
    season, daily, staff = make_season(league), make_daily(), join("staff")
    moderation.disclose(daily, staff)
    score(staff, daily, 1)
    score(user, daily, 2)
    assert table(season) == [(1, "ada", 1), (2, "staff", 0)]


def test_a_void_shows_before_its_results_are_withdrawn(user, league, time_machine):
    season, daily = make_season(league), make_daily()
    score(user, daily, 1)
    time_machine.shift(DAY)
    assert table(season) == [(1, "ada", 1)]
    Challenge.objects.update(voided_at=clock.now())
    assert table(season) == [(1, "ada", 0)]


def test_switching_a_game_off_keeps_its_points(user, league, settings, time_machine):
    season = make_season(league)
    score(user, make_daily("sunflower"), 1)
    settings.GAMES = ["summit"]
    time_machine.shift(4 * DAY)
    assert table(season) == [(1, "ada", 1)]
    assert Season.objects.get().ended_at == clock.midnight(season.last_day + DAY)


def test_an_extended_daily_holds_the_season_open(user, league, join, time_machine):
    season, rival = make_season(league, 2), join("bo")
    first = make_daily()
    Challenge.objects.update(closes_at=first.closes_at + 2 * DAY)
    first.refresh_from_db()
    time_machine.shift(DAY)
    score(user, make_daily(), 1)
    time_machine.shift(DAY)
    score(user, first, 1)
    begin(rival, first, 2)
    time_machine.move_to(first.seals_at - 60 * SECOND)
    assert (table(season), ending.due_seasons().count()) == ([(1, "ada", 2), (2, "bo", 0)], 0)
    time_machine.move_to(first.seals_at)
    assert table(season) == [(1, "ada", 2), (1, "bo", 2)]
    assert Season.objects.get().ended_at == first.seals_at


@pytest.fixture
def just_sealed(user, league, join, time_machine):
    """A season that nobody has read. Bo's unfinished game beats Ada's."""
    season, daily, bo = make_season(league, 1), make_daily(), join("bo")
    score(user, daily, 1)
    attempt = begin(bo, daily, 2)
    time_machine.move_to(daily.seals_at + SECOND)
    return season, attempt


LATE_CHANGES = {
    "nothing": lambda season, attempt: None,
    "void": lambda season, attempt: voiding.void(attempt.challenge_id, "Faulty"),
    "removal": lambda season, attempt: moderation.remove_result(
        endings.expire(attempt.pk).pk, "Scouted"
    ),
    "leaving": lambda season, attempt: members.leave(attempt.user, season.league),
    "joining": lambda season, attempt: members.join(make_user("cy"), season.league.invite_token),
}


@pytest.mark.parametrize("change", LATE_CHANGES)
def test_the_table_is_stored_as_of_sealing(just_sealed, change):
    season, attempt = just_sealed
    LATE_CHANGES[change](season, attempt)
    assert table(season) == [(1, "bo", 2), (2, "ada", 1)]
    assert not DailyPoints.objects.exists()


def test_a_deleted_champion_loses_only_their_name(just_sealed):
    season, attempt = just_sealed
    delete_account(attempt.user)
    assert table(season) == [(1, None, 2), (2, "ada", 1)]
    [crown] = champions.crowns_of(Season.objects.all())
    assert documents.summary(crown)["champions"] == [None]


def test_the_backlog_stores_a_table_that_nobody_reads(just_sealed):
    _, attempt = just_sealed
    backlog.work()
    assert [season.pk for season in champions.untold(attempt.user_id)] == [Season.objects.get().pk]
    [line] = documents.standings_of(attempt.user_id)
    assert (line["rank"], line["days"]) == (1, {"2027-03-15": 2})


def test_many_at_once_store_it_once(transactional_db, just_sealed):
    season, _ = just_sealed
    assert at_once(*[lambda: table(season)] * 4) == [[(1, "bo", 2), (2, "ada", 1)]] * 4
    assert Standing.objects.count() == 2


@pytest.mark.parametrize("days", [1, 3])
def test_a_count_that_a_change_overtook_is_not_kept(
    user, league, join, time_machine, monkeypatch, days
):
    season, daily = make_season(league, days), make_daily()
    score(user, daily, 1)
    cheat = score(join("bo"), daily, 2)
    time_machine.shift(DAY)
    count_dailies = counting.count_dailies

    def count_and_be_overtaken(*args):
        counted = count_dailies(*args)
        monkeypatch.undo()
        # A removal that was already past its own look at the clock.
        moderation._set_removal(cheat.pk, "Scouted")
        return counted

    monkeypatch.setattr(counting, "count_dailies", count_and_be_overtaken)
    table(season)
    assert table(season) == [(1, "ada", 1), (2, "bo", 0)]


def test_a_reader_counts_only_what_is_unsealed(user, league, time_machine, monkeypatch):
    season = make_season(league, 30)
    for _ in range(5):
        score(user, make_daily(), 1)
        time_machine.shift(DAY)
    table(season)
    today, counted, count_dailies = make_daily(), [], counting.count_dailies
    monkeypatch.setattr(
        counting,
        "count_dailies",
        lambda ids, *rest: counted.append(ids) or count_dailies(ids, *rest),
    )
    score(user, today, 1)
    assert table(season) == table(season) == [(1, "ada", 6)]
    assert counted == [[today.pk]]


def test_a_result_at_an_open_daily_costs_seasons_no_query(user, league):
    make_season(league)
    daily = make_daily()
    with CaptureQueriesContext(connection) as queries:
        score(user, daily, 1)
    assert queries
    assert not [query for query in queries if "seasons_" in query["sql"]]


def test_a_season_that_nobody_played_has_no_champion(user, league, time_machine):
    season = make_season(league, 1)
    time_machine.shift(DAY)
    assert table(season) == [(1, "ada", 0)]
    assert champions.crowns_of([season])[0].champions == champions.untold(user.pk) == []


def test_seasons_go_with_their_league(user, league, just_sealed):
    season, attempt = just_sealed
    table(season)
    make_season(league)
    for member in (user, attempt.user):
        members.leave(member, league)
    assert not any(model.objects.exists() for model in (League, Season, Standing, PastMembership))


def test_a_past_membership_is_kept_while_a_season_could_need_it(league, join, time_machine):
    members.leave(join("bo"), league)
    assert not changes.needless_past_memberships()
    season = make_season(league, 10)
    make_season(league, 10, after=10)
    time_machine.shift(12 * DAY)
    assert not changes.needless_past_memberships()
    table(season)
    assert changes.needless_past_memberships().count() == 1


def test_audit_finds_and_rebuild_mends_a_stored_table(just_sealed):
    season, attempt = just_sealed
    table(season)
    season.refresh_from_db()
    Standing.objects.exclude(user=attempt.user).update(rank=1, points=9)
    [fault] = checking.faults_of(season)
    assert fault.endswith("has rank 1 and 9 points, but its days give rank 2 and 1")
    assert [checking.rebuild_season(season) for _ in range(2)] == [True, False]
    assert table(season) == [(1, "bo", 2), (2, "ada", 1)]


def test_audit_finds_and_rebuild_mends_kept_points(user, league, join, time_machine):
    season, daily = make_season(league), make_daily()
    score(user, daily, 1)
    damaged = score(join("bo"), daily, 2)
    time_machine.shift(DAY)
    Attempt.objects.filter(pk=damaged.pk).update(score=0)
    assert table(season) == [(1, "ada", 2), (2, "bo", 1)]
    Attempt.objects.filter(pk=damaged.pk).update(score=damaged.score)
    assert len(checking.faults_of(season)) == 1
    assert [checking.rebuild_season(season) for _ in range(2)] == [True, False]
    assert table(season) == [(1, "bo", 2), (2, "ada", 1)]
