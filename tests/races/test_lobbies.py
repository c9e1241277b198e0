from datetime import timedelta

import pytest
from django.db import connection

from apps.core import clock
from apps.deal_pool import pool
from apps.deal_pool.models import Deal
from apps.operations import backlog
from apps.races import hosting, joining, listings, options, upkeep
from apps.races.models import Race
from apps.races.serializers import ListedRaceSerializer, RaceSerializer
from tests.races.racing import Racing, callers, column, league_of
from tests.support.clients import refusal
from tests.support.pool import fill_pool


def in_seconds(seconds):
    return (clock.now() + timedelta(seconds=seconds)).isoformat()


def listed_for(caller):
    return [each["id"] for each in caller.read("races/").json()]


def test_a_new_race_is_a_lobby_with_its_host_in_it(ada):
    document = Racing(ada).read()
    assert document.keys() == RaceSerializer().fields.keys()
    usual = {"state": "lobby", "round": 0, "rounds": 1, "minutes": 5, "ends_at": None}
    usual |= {"host": "ada", "listed": False, "allows_watching": False, "attempt": None}
    assert document.items() >= usual.items()
    assert document["players"] == [
        {"player": "ada", "score": 0, "done": False, "points": 0, "rank": 1}
        | {"cards_left": 35, "bot": None, "is_bot": False, "left": False}
    ]


def test_a_guest_can_look_but_not_race(ada, guest):
    race = Racing(ada)
    assert race.read(guest) == race.read()
    assert refusal(guest.call("races/", {"game": "summit"})) == (403, "forbidden")
    assert refusal(race.call("join", guest)) == (403, "forbidden")


@pytest.mark.parametrize(
    ("chosen", "cause"),
    [
        ({"game": "chess"}, "game"),
        ({"rounds": 0}, "rounds"),
        ({"rounds": 11}, "rounds"),
        ({"rounds": True}, "rounds"),
        ({"minutes": 31}, "minutes"),
        ({"minutes": 1.5}, "minutes"),
        ({"title": "x" * 61}, "60 characters"),
        ({"title": "a\x07b"}, "control"),
        ({"title": "a\ud800"}, "title"),
        ({"bots": ["perfect"]}, "bots"),
        ({"bots": "easy"}, "bots"),
        ({"starts_at": "soon"}, "starts_at"),
        ({"starts_at": "2027-03-15T11:58:00Z"}, "has passed"),
        ({"starts_at": "2027-04-15T12:00:00Z"}, "30 days"),
        ({"starts_at": "9999-12-31T23:59:59-12:00"}, "starts_at"),
        ({"league": "ours"}, "league"),
    ],
)
def test_a_bad_setting_is_refused_by_name_and_changes_nothing(ada, chosen, cause):
    race = Racing(ada)
    before = race.read()
    for reply in ada.call("races/", {"game": "summit"} | chosen), race.call("settings", **chosen):
        assert refusal(reply) == (400, "malformed")
        assert cause in reply.json()["error"]["message"]
    assert (Race.objects.count(), race.read()) == (1, before)


@pytest.mark.parametrize(
    ("typed", "title"),
    [(" Cafe\u0301\u00a0 night\n", "Café night"), ("\u200b\u2800", ""), ("é" * 60, "é" * 60)],
)
def test_a_title_is_tidied(ada, typed, title):
    assert Racing(ada, title=typed).read()["title"] == title


def test_the_host_changes_only_what_is_sent_and_only_in_the_lobby(ada, ben, deals):
    race = Racing(ada, ben, title="Friday", rounds=3, bots=["easy", "hard", "easy"])
    assert refusal(race.call("settings", ben, minutes=2)) == (403, "forbidden")
    changed = race.do("settings", game="sunflower", minutes=2, bots=["hard", "medium"])
    assert [changed[name] for name in ("title", "rounds", "minutes")] == ["Friday", 3, 2]
    assert list(column(changed, "bot").values()) == [None, "hard", None, "medium"]
    assert set(column(changed, "cards_left").values()) == {52}
    race.do("start")
    assert refusal(race.call("settings", allows_watching=True)) == (409, "closed")


def test_each_request_acts_once_however_often_it_is_sent(ada, ben, cy, deals):
    race = Racing(ada, cy, rounds=2, bots=["easy"])
    bot = {"player": "marmot  bot"}
    steps = [("join", ben, {}), ("leave", ben, {}), ("remove", ada, {"player": " CY "})]
    for route, who, body in [*steps, ("remove", ada, bot), ("start", ada, {})]:
        before = race.read()["version"]
        first = race.do(route, who, **body)
        assert first["version"] > before
        assert race.do(route, who, **body) == first
    assert list(column(race.read(), "rank")) == ["ada"]
    assert Deal.objects.count() == len(deals) - 2


def test_only_the_host_starts_and_removes_and_a_removal_is_for_good(ada, ben, cy):
    race = Racing(ada, ben)
    assert refusal(race.call("start", ben)) == (403, "forbidden")
    assert refusal(race.call("remove", ben, player="ada")) == (403, "forbidden")
    assert refusal(race.call("remove", player="ada")) == (400, "malformed")
    assert refusal(race.call("remove", player="cy")) == (404, "not_found")
    race.do("remove", player="ben")
    race.do("leave", ben)
    assert "removed" in race.call("join", ben).json()["error"]["message"]
    assert joining.was_removed(Race.objects.get(), ben.user.pk)
    assert listed_for(ben) == []


def test_hosting_passes_to_whoever_joined_first_and_never_to_a_bot(ada, ben, cy):
    race = Racing(ada, ben, cy, bots=["easy"])
    assert [race.do("leave", who)["host"] for who in (ada, ben, cy)] == ["ben", "cy", None]
    assert race.do("join", ben)["host"] == "ben"


def test_a_racer_takes_over_only_from_a_host_who_is_away(ada, ben, cy, wait):
    race = Racing(ada, ben)
    wait(200)
    race.read(ada)
    wait(299)
    before = race.read(ben)
    assert refusal(race.call("host", ben)) == (409, "stale")
    wait(1)
    away = race.read(ben)
    assert (before["host_away"], away["host_away"]) == (False, True)
    assert away["version"] > before["version"]
    assert not race.read(ada)["host_away"]
    wait(300)
    assert refusal(race.call("host", cy)) == (403, "forbidden")
    taken = race.do("host", ben)
    assert (taken["host"], taken["host_away"]) == ("ben", False)
    assert race.do("host", ben) == taken


def test_a_lobby_with_a_set_time_keeps_its_host(ada, ben, wait):
    race = Racing(ada, ben, starts_at=in_seconds(7200))
    wait(3600)
    assert refusal(race.call("host", ben)) == (409, "stale")


def test_a_host_who_does_not_play_is_not_dealt_in_awaited_or_ranked(ada, ben, deals, wait):
    race = Racing(ada, host_plays=False, bots=["easy"], starts_at=in_seconds(60))
    assert race.do("join").items() >= {"host": "ada", "host_plays": False}.items()
    assert refusal(race.call("start")) == (409, "stale")
    wait(100)
    assert (race.stage(), list(upkeep.races_due())) == (("lobby", 0), [])
    assert listed_for(ada) == [race.id]
    assert race.do("join", ben)["state"] == "countdown"
    wait(5)
    assert race.read()["attempt"] is None
    race.finish(ben)
    done = race.read()
    assert (done["state"], list(column(done, "points").values())) == ("finished", [2, 1])
    assert Race.objects.get().player_count == 2

    race.id = race.do("rematch")["id"]
    assert (race.read()["host_plays"], len(race.read()["players"])) == (False, 1)
    assert "ada" in column(race.do("settings", host_plays=True), "rank")


@pytest.mark.parametrize("how", ["leave", "host"])
def test_whoever_follows_a_host_who_does_not_play_plays(ada, ben, wait, how):
    race = Racing(ada, ben, host_plays=False)
    wait(300)
    after = race.do(how, ada if how == "leave" else ben)
    assert (after["host"], after["host_plays"]) == ("ben", True)
    assert list(column(race.do("join", ada), "rank")) == ["ben", "ada"]


def test_a_round_with_nobody_to_play_it_runs_its_time(ada, ben, deals, wait):
    race = Racing(ada, ben, host_plays=False)
    race.do("start")
    race.do("leave", ben)
    wait(5)
    assert (race.stage(), list(upkeep.races_due())) == (("running", 1), [])
    wait(300)
    assert race.stage() == ("finished", 1)


def test_a_rematch_is_made_once_and_keeps_settings_bots_and_removals(ada, ben, cy, deals, wait):
    chosen = {"title": "Friday", "minutes": 2, "listed": True, "allows_watching": True}
    race = Racing(ada, ben, cy, bots=["hard"], starts_at=in_seconds(60), **chosen)
    race.do("remove", player="cy")
    assert refusal(race.begin(wait).call("rematch")) == (409, "stale")
    wait(120)
    assert refusal(race.call("rematch", ben)) == (403, "forbidden")
    assert refusal(race.call("remove", player="ben")) == (409, "closed")
    first, second = race.call("rematch"), race.call("rematch")
    assert (first.status_code, second.status_code, first.json()) == (201, 200, second.json())
    assert first.json().items() >= (chosen | {"state": "lobby", "ends_at": None}).items()

    race.id = race.read(ben)["rematch"]
    assert list(column(race.do("join", ben), "bot").values()) == [None, "hard", None]
    assert refusal(race.call("join", cy)) == (403, "forbidden")


def test_a_rematch_that_was_cleared_away_can_be_made_again(ada, deals, wait):
    race = Racing(ada).begin(wait)
    race.finish(ada)
    joining.leave(ada.user, race.do("rematch")["id"])
    before = race.read()["version"]
    wait(600)
    backlog.work()
    assert Race.objects.get().version > before // 1_000_000
    assert race.call("rematch").status_code == 201


def test_a_race_holds_only_so_many_bots_included(ada, ben, cy, monkeypatch):
    for module in joining, options:
        monkeypatch.setattr(module, "MAX_RACERS", 3)
    race = Racing(ada, ben, bots=["easy"])
    assert "full" in race.call("join", cy).json()["error"]["message"]
    assert refusal(race.call("settings", bots=["easy", "hard"])) == (403, "forbidden")
    race.do("remove", player="ben")
    assert len(race.do("join", cy)["players"]) == 3
    race.do("settings", host_plays=False, bots=["easy", "hard"])
    assert refusal(race.call("settings", host_plays=True)) == (403, "forbidden")


def test_a_host_has_five_open_races_at_most(ada, deals, wait):
    races = [Racing(ada) for _ in range(5)]
    reply = ada.call("races/", {"game": "summit"})
    assert (reply.status_code, "5 races" in reply.text) == (403, True)
    races[0].do("leave")
    Racing(ada).do("start")
    assert ada.call("races/", {"game": "summit"}).status_code == 403
    wait(305)  # It has finished, although nobody has looked.
    Racing(ada)


def test_nobody_can_drain_the_pool(ada, settings, wait):
    settings.RATE_LIMITS = True
    race = Racing(ada, rounds=10)
    for _ in range(15):  # Being told to try again costs nothing.
        assert refusal(race.call("start")) == (503, "unavailable")
    fill_pool(count=130)
    for _ in range(11):
        race.do("start")
        race.do("leave")
        race = Racing(ada, rounds=10)
    Racing(ada, rounds=10, starts_at=in_seconds(60)).do("settings", title="Paid for already")

    later = {"starts_at": in_seconds(60)}
    again = ada.call("races/", {"game": "summit"} | later)
    for reply in race.call("start"), race.call("settings", **later), again:
        assert refusal(reply) == (429, "rate_limited")
    assert (Deal.objects.count(), race.stage()) == (20, ("lobby", 0))
    wait(3600)
    race.do("start")


def test_the_pool_is_told_what_the_lobbies_will_want(ada, deals):
    Racing(ada, rounds=3)
    Racing(ada, rounds=4, starts_at=in_seconds(3600))
    Racing(ada, rounds=5).do("start")
    Racing(ada, rounds=6).do("leave")
    assert (pool.wanted("summit"), pool.wanted("sunflower")) == (pool.SPARE + 7, pool.SPARE)


def test_empty_and_idle_lobbies_are_cleared_away(ada, deals, wait):
    day = 24 * 3600
    empty, idle, visited, played = Racing(ada), Racing(ada), Racing(ada), Racing(ada)
    coming = Racing(ada, starts_at=in_seconds(3 * day))
    empty.do("leave")
    played.do("start")

    def kept_after(seconds):
        wait(seconds)
        backlog.work()
        ids = set(map(str, Race.objects.values_list("pk", flat=True)))
        return [race for race in (empty, idle, visited, played, coming) if race.id in ids]

    assert kept_after(599) == [empty, idle, visited, played, coming]
    assert kept_after(1) == [idle, visited, played, coming]
    visited.read()
    assert kept_after(day - 600) == [visited, played, coming]
    assert kept_after(600) == [played, coming]
    assert refusal(idle.get()) == (404, "not_found")


def test_lists_show_only_listed_races_and_ones_own(ada, ben, cy, guest, wait):
    league = league_of(ada, ben)
    private, kept = Racing(ada), Racing(ada, league=str(league.pk))
    wait(1)
    public = Racing(ada, listed=True, bots=["easy"])

    def home(caller):
        return [str(race.pk) for race in listings.for_home(caller.user and caller.user.pk)]

    assert set(listed_for(ada)) == set(home(ada)) == {private.id, kept.id, public.id}
    assert listed_for(ben) == listed_for(cy) == listed_for(guest) == [public.id]
    assert (home(ben), home(cy), home(guest)) == ([kept.id, public.id], [public.id], [public.id])
    assert [str(race.pk) for race in listings.of_league(league)] == [kept.id]
    [row] = guest.read("races/").json()
    assert row.keys() == ListedRaceSerializer().fields.keys()
    assert (row["player_count"], row["joined"]) == (2, False)
    assert ada.read("races/").json()[0]["joined"]

    wait(300)  # Nobody is there to start it.
    assert listed_for(guest) == home(guest) == []
    public.read(ada)
    assert listed_for(guest) == [public.id]


def work_of(read):
    """SQLite's own steps, or the rows that PostgreSQL reads from the table of races."""
    if connection.vendor == "sqlite":
        counted = []
        connection.connection.set_progress_handler(lambda: counted.append(1), 10)
        read()
        connection.connection.set_progress_handler(None, 0)
        return len(counted)
    rows = "SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_xact_user_tables WHERE relname = %s"
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE races_race, races_racer")
        [before] = cursor.execute(rows, ["races_race"]).fetchone()
        read()
        return cursor.execute(rows, ["races_race"]).fetchone()[0] - before


def test_finished_races_cost_the_lists_and_the_backlog_nothing(ada, ben):
    league = league_of(ada)
    Racing(ada, listed=True)

    def read():
        listings.for_home(None), listings.for_home(ada.user.pk), ada.read("races/")
        list(listings.of_league(league)), list(upkeep.races_due()), list(upkeep.stale_lobbies())
        pool.wanted("summit")

    before = work_of(read)
    past = {"game": "summit", "state": "finished", "round": 1, "listed": True, "host": ben.user}
    Race.objects.bulk_create(Race(**past) for _ in range(3_000))
    assert work_of(read) < before + 50


def test_strangers_lobbies_cost_the_lists_nothing(ada, ben):
    league = league_of(ada)
    Racing(ada, listed=True)

    def read():
        listings.for_home(None), listings.for_home(ada.user.pk), ada.read("races/")
        list(listings.of_league(league))

    before = work_of(read)
    Race.objects.bulk_create(Race(game="summit", host=ben.user) for _ in range(3_000))
    assert work_of(read) < before + 50


def test_a_host_who_does_not_play_keeps_no_empty_race_going(ada, ben, deals, wait):
    race = Racing(ada, ben, host_plays=False, rounds=3).begin(wait)
    race.play(ben, 2)
    wait(1)
    race.do("leave", ben)
    assert (race.stage(), list(upkeep.races_due())) == (("running", 1), [])
    wait(300)
    assert race.stage() == ("finished", 1)


def test_a_race_is_kept_only_to_a_league_of_all_its_racers(ada, ben, cy):
    league = str(league_of(ada, ben).pk)
    assert cy.call("races/", {"game": "summit", "league": league}).status_code == 404
    both = ada.call("races/", {"game": "summit", "league": league, "listed": True})
    assert refusal(both) == (400, "malformed")
    race = Racing(ada, ben, cy)
    assert refusal(race.call("settings", league=league)) == (403, "forbidden")
    race.do("leave", cy)
    assert race.do("settings", league=league)["league"] == league


def test_a_leagues_race_is_not_found_by_anyone_else(ada, guest):
    race = Racing(ada, league=str(league_of(ada).pk))
    [staff] = callers("root")
    type(staff.user).objects.filter(username="root").update(is_staff=True, is_superuser=True)
    unknown = guest.read("races/00000000-0000-4000-8000-000000000000/").json()
    for who in staff, guest:
        routes = ("join", "leave", "start", "settings", "remove", "host", "rematch")
        replies = [race.get(who), who.read(f"races/{race.id}/rounds/")]
        for reply in replies + [race.call(route, who) for route in routes]:
            assert (reply.status_code, reply.json()) == (404, unknown)


def test_the_races_of_a_game_that_is_switched_off_are_not_found(ada, deals, settings, wait):
    races = [Racing(ada, game="sunflower", listed=True) for _ in range(hosting.MAX_OPEN_RACES)]
    races[0].begin(wait).read()
    settings.GAMES = ["summit"]
    wait(600)
    assert backlog.work(10)
    assert refusal(races[0].get()) == (404, "not_found")
    assert refusal(ada.call("races/", {"game": "sunflower"})) == (404, "not_found")
    assert listed_for(ada) == []
    Racing(ada)
    settings.GAMES = ["summit", "sunflower"]
    assert races[0].stage() == ("finished", 1)
