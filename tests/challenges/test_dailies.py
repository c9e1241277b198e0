from collections import Counter
from datetime import UTC, date, datetime, timedelta

import pytest

from apps.challenges import dailies, vetting
from apps.challenges.models import Challenge
from apps.core import clock
from apps.engine.playthrough import Playthrough
from apps.leagues import members
from apps.operations import tasks, upkeep
from apps.reviews import tasks as review_tasks
from apps.reviews.models import Analysis
from apps.solver.solve import solve
from tests.support.factories import finish, make_daily, make_user, start_free, winnable_deal
from tests.support.vectors import LOST
from tests.support.waiting import at_once, eventually


@pytest.fixture
def quick_deals(monkeypatch):
    """For the tests of scheduling, which would otherwise spend their time solving."""
    found = {"appraised": True, "winnable": True}
    monkeypatch.setattr(vetting, "winnable_deal", lambda game: winnable_deal(game) | found)


def deals_per_game_and_day():
    return Counter(Challenge.objects.values_list("game", "day"))


def week_from(day):
    return {(game, day + timedelta(n)): 1 for game in ("summit", "sunflower") for n in range(8)}


def test_the_worker_prepares_a_week_of_deals_that_can_be_won(worker):
    tasks.sweep.delay()
    eventually(lambda: deals_per_game_and_day() == week_from(clock.today()), 120)
    assert len({daily.seed for daily in Challenge.objects.all()}) == 16
    for daily in Challenge.objects.all():
        assert daily.winnable
        assert daily.difficulty in ("easy", "medium", "hard")
        start = Playthrough.start(daily.game, daily.cards, practice=False)
        best = start.play_all(daily.best_line.split()).position
        assert best.score == (daily.par or 52)
        assert solve(start.position).winnable


def test_a_review_waits_for_one_deal_at_most(worker, monkeypatch):
    """It is asked for while the first of the coming deals is being found."""
    attempt, turns = finish(start_free(make_user()), 1), []
    analysis = Analysis.objects.create(attempt=attempt, question="review", seq=attempt.seq)
    for game in ("summit", "sunflower"):
        make_daily(game, appraised=True, winnable=True)

    def deal(game):
        if not turns:
            review_tasks.analyse.delay(analysis.pk)
        turns.append("deal")
        return winnable_deal(game) | {"appraised": True, "winnable": True}

    monkeypatch.setattr(vetting, "winnable_deal", deal)
    monkeypatch.setitem(review_tasks._ANSWERS, "review", lambda *_: turns.append("review"))
    tasks.sweep.delay()
    eventually(lambda: len(turns) == 15)
    assert turns == ["deal", "review"] + ["deal"] * 13


@pytest.mark.django_db(transaction=True)
def test_the_sweep_may_be_doubled_or_skipped(quick_deals, time_machine):
    first_day = clock.today()
    at_once(*[upkeep.sweep] * 4)
    ids = set(Challenge.objects.values_list("pk"))
    upkeep.sweep()
    assert set(Challenge.objects.values_list("pk")) == ids
    assert deals_per_game_and_day() == week_from(first_day)

    time_machine.move_to(clock.now() + timedelta(days=11))
    upkeep.sweep()
    assert deals_per_game_and_day() == week_from(first_day) | week_from(clock.today())


@pytest.mark.django_db(transaction=True)
def test_without_celery_today_is_served_unverified(guest):
    served = at_once(*[lambda: [c.pk for c in dailies.open_challenges()]] * 5)
    today = guest.read("challenges/today/").json()
    assert [(c["game"], c["winnable"]) for c in today] == [("summit", None), ("sunflower", None)]
    assert served == [served[0]] * 5
    assert [challenge.verdict for challenge in Challenge.objects.all()] == ["Unverified"] * 2


def test_an_extended_daily_does_not_stand_in_for_the_next(caller):
    extended = make_daily(day=clock.today() - timedelta(1))
    Challenge.objects.update(closes_at=clock.now() + timedelta(hours=1))
    today = dailies.current("summit")
    assert today.day == clock.today()
    league_page = caller.get(f"/leagues/{members.create_league(caller.user, 'Ridge').pk}/").text
    assert league_page.index(str(today.pk)) < league_page.index(str(extended.pk))
    assert f"Daily #{extended.number} · Sun 14 Mar" in league_page


def test_vetting_redeals_only_the_services_own_unopened_dailies(db):
    today, day = clock.today(), timedelta(1)
    opened = make_daily(seed=LOST)
    scheduled = make_daily(day=today + day, seed=LOST)
    chosen = make_daily(day=today + 2 * day, seed=LOST, source="exact")
    vetting.vet_pending()
    for daily in (opened, scheduled, chosen):
        daily.refresh_from_db()
    assert (opened.seed, opened.winnable) == (chosen.seed, chosen.winnable) == (LOST, False)
    assert scheduled.seed != LOST
    assert scheduled.winnable


@pytest.mark.parametrize(
    ("zone", "day", "opens_at", "hours"),
    [
        ("Europe/Berlin", date(2027, 3, 28), "2027-03-27 23:00", 23),
        ("Europe/Berlin", date(2027, 10, 31), "2027-10-30 22:00", 25),
        ("America/Havana", date(2027, 3, 14), "2027-03-14 05:00", 23),  # Midnight is skipped.
        ("America/Havana", date(2027, 11, 7), "2027-11-07 04:00", 25),  # Midnight comes twice.
    ],
)
def test_days_follow_daylight_saving(db, settings, time_machine, zone, day, opens_at, hours):
    settings.TIME_ZONE = zone
    opens_at = datetime.fromisoformat(opens_at).replace(tzinfo=UTC)
    closes_at, second = opens_at + timedelta(hours=hours), timedelta(seconds=1)
    days = []
    for instant in (opens_at - second, opens_at, closes_at - second, closes_at):
        time_machine.move_to(instant, tick=False)
        days.append(dailies.current("summit").day)
    assert days == [day - timedelta(1), day, day, day + timedelta(1)]
    daily = Challenge.objects.get(game="summit", day=day)
    assert daily.seals_at == closes_at + timedelta(hours=1)


def test_a_new_time_zone_retimes_unopened_dailies_only(db, quick_deals, settings, time_machine):
    time_machine.move_to("2027-01-10 12:00+00:00")
    upkeep.sweep()
    settings.TIME_ZONE = "America/New_York"
    upkeep.sweep()
    windows = [
        f"{daily.opens_at:%d %H} to {daily.closes_at:%d %H}"
        for daily in Challenge.objects.dailies("summit").order_by("day")[:3]
    ]
    assert windows == ["10 00 to 11 00", "11 00 to 12 05", "12 05 to 13 05"]
