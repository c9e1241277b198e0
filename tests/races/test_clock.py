"""No worker runs in these tests, unless one calls the backlog."""

from datetime import timedelta
from unittest.mock import patch

import pytest

from apps.core import clock
from apps.operations import backlog
from apps.play import guests
from apps.play.appends import Append
from apps.play.batches import Batch
from apps.play.models import Attempt
from apps.races import bots, rounds, upkeep
from apps.races.models import Race, Round
from apps.races.serializers import RoundResultSerializer, RoundSerializer
from apps.standings.models import PlayerTotal
from tests.races.racing import Racing, column
from tests.support.clients import refusal
from tests.support.pool import fill_pool
from tests.support.times import NOON
from tests.support.vectors import WINS


def at(seconds):
    return (NOON + timedelta(seconds=seconds)).isoformat().replace("+00:00", "Z")


def timing(race, who=None):
    document = race.read(who)
    return document["state"], document["round"], document["ends_at"]


def test_each_state_ends_at_the_instant_that_it_names(ada, ben, deals, wait):
    race = Racing(ada, ben, rounds=2, minutes=1)
    race.do("start")
    passed = 0
    for state, number, until in [
        ("countdown", 1, 5),
        ("running", 1, 65),
        ("between", 1, 75),
        ("countdown", 2, 80),
        ("running", 2, 140),
    ]:
        assert timing(race) == (state, number, at(until))
        assert (race.read()["attempt"] is not None) == (state == "running")
        wait(until - passed - 0.001)
        assert timing(race) == (state, number, at(until))
        wait(0.001)
        passed = until
    assert timing(race) == ("finished", 2, None)
    assert not Attempt.objects.running().exists()


@pytest.mark.parametrize("game", WINS)
def test_a_round_is_played_through_the_usual_routes(ada, ben, deals, wait, game):
    race = Racing(ada, ben, game=game).begin(wait)
    own, theirs = (who.read(f"attempts/{race.read(who)['attempt']}/").json() for who in (ada, ben))
    assert (own["mode"], own["view"]) == ("race", theirs["view"])
    assert refusal(ada.call(f"attempts/{own['id']}/hint/")) == (403, "forbidden")
    for seq, move in enumerate(WINS[game]["moves"]):
        last = ada.move(own["id"], seq, move).json()
    seen = race.read(ben)
    assert column(seen, "score") == {"ada": last["view"]["score"], "ben": 0}
    assert column(seen, "cards_left") == {"ada": 0, "ben": {"summit": 35, "sunflower": 52}[game]}
    assert column(seen, "done") == {"ada": True, "ben": False}
    assert column(seen, "points") == {"ada": 0, "ben": 0}

    unfinished = race.play(ben, 6)
    wait(300)
    assert refusal(ben.move(theirs["id"], 6, "d")) == (409, "finished")
    [round] = race.rounds()
    assert round.keys() == RoundSerializer().fields.keys()
    assert round["results"][0].keys() == RoundResultSerializer().fields.keys()
    assert [(r["player"], r["score"], r["won"], r["points"]) for r in round["results"]] == [
        ("ada", last["view"]["score"], True, 2),
        ("ben", unfinished.playthrough.position.score, False, 1),
    ]


def test_a_race_counts_for_its_players_history_and_nothing_else(ada, deals, wait):
    race = Racing(ada).begin(wait)
    attempt = race.finish(ada)
    assert list(Attempt.objects.played()) == [attempt]
    assert not any([Attempt.objects.valid(), attempt.counts, PlayerTotal.objects.exists()])
    stats = ada.read("players/ada/stats/").json()["summit"]
    assert (stats["played"], stats["best_score"], "race" in stats) == (0, None, False)
    assert not ada.read(f"attempts/{attempt.pk}/summary/").json()["new_best"]
    assert {each["kind"] for each in ada.read("challenges/today/").json()} == {"daily"}


def test_the_version_rises_with_every_change_and_only_then(ada, ben, cy, deals, wait):
    race = Racing(ada, rounds=2)
    last = race.read()
    for change in [
        lambda: race.do("join", ben),
        lambda: race.do("start"),
        lambda: wait(5),
        lambda: race.play(ben, 9),
        lambda: race.do("join", cy),
        lambda: race.play(cy, 1),
        lambda: race.do("remove", player="ben"),
        lambda: race.finish(cy, 0),
        lambda: race.finish(ada, 3),
        lambda: wait(10),
        lambda: wait(5),
        lambda: race.do("leave", cy),
    ]:
        change()
        now = race.read()
        assert now["version"] > last["version"]
        assert race.read() == (last := now)


def test_a_round_ends_when_the_last_person_does_even_if_nobody_looks(ada, ben, deals, wait):
    race = Racing(ada, ben, rounds=2).begin(wait)
    race.finish(ada, 4)
    wait(20)
    race.finish(ben, 5)
    wait(12)
    assert timing(race) == ("countdown", 2, at(40))
    assert {attempt.deadline for attempt in Attempt.objects.all()} == {NOON + timedelta(seconds=25)}


def test_a_latecomer_plays_what_is_left(ada, ben, cy, deals, wait):
    race = Racing(ada, rounds=2, minutes=1).begin(wait)
    wait(50)
    joined = race.do("join", ben)
    assert (joined["ends_at"], joined["attempt"] is None) == (at(65), False)
    assert race.attempt(ben).deck == race.attempt(ada).deck
    wait(10)
    assert race.do("join", cy)["attempt"] is None
    wait(15)
    assert race.read(cy)["attempt"]
    race.do("leave", cy)
    wait(60)
    assert refusal(race.call("join", cy)) == (409, "closed")
    assert race.call("join", ben).status_code == 200


def test_whoever_leaves_gets_the_same_game_back(ada, ben, deals, wait):
    race = Racing(ada, ben).begin(wait)
    attempt = race.play(ben, 5)
    assert column(race.do("leave", ben), "left") == {"ada": False, "ben": True}
    assert race.do("join", ben)["attempt"] == str(attempt.pk)
    assert (race.attempt(ben).seq, race.attempt(ben).over) == (5, False)


def test_no_round_waits_for_someone_who_left_and_their_open_table_stops(ada, ben, deals, wait):
    race = Racing(ada, ben, rounds=2).begin(wait)
    at_the_table = race.play(ben, 5)
    race.do("leave", ben)
    race.finish(ada, 1)
    with patch.object(rounds, "end_attempts", side_effect=SystemExit), pytest.raises(SystemExit):
        race.read()
    # The cards are no longer secret, so no move may follow, though the game is still to be ended.
    assert not Append.judge(at_the_table, Batch(5, ["d"])).write()
    assert column(race.read(), "points") == {"ben": 2, "ada": 1}
    wait(15)
    assert race.read(ben)["attempt"] is None


def test_removing_the_one_who_holds_up_a_round_ends_it(ada, ben, deals, wait):
    race = Racing(ada, ben).begin(wait)
    theirs = race.play(ben, 9)
    race.finish(ada, 1)
    after = race.do("remove", player="ben")
    assert (after["state"], column(after, "points")) == ("finished", {"ada": 1})
    assert refusal(ben.move(theirs.pk, 9, "d")) == (409, "finished")


@pytest.mark.parametrize(("comes_back", "then"), [(False, "finished"), (True, "between")])
def test_a_race_that_everyone_has_left_stops_with_its_round(ada, deals, wait, comes_back, then):
    race = Racing(ada, rounds=3, minutes=1).begin(wait)
    assert race.do("leave")["state"] == "running"
    wait(59)
    if comes_back:
        assert race.do("join")["host"] == "ada"
    wait(1)
    assert race.stage() == (then, 1)
    assert len(race.rounds()) == 1


def test_a_move_that_was_judged_in_time_counts_unless_the_round_has_closed(ada, ben, deals, wait):
    race = Racing(ada, ben).begin(wait)
    wait(299.999)
    first = Batch(0, WINS["summit"]["moves"][:1])
    quick, slow = (Append.judge(race.attempt(who), first) for who in (ada, ben))
    wait(0.002)
    assert quick.write()
    assert race.stage() == ("finished", 1)
    assert not slow.write()
    assert column(race.read(), "points") == {"ada": 1, "ben": 0}


def test_a_set_start_needs_nobody_to_look(ada, ben, deals, wait):
    race = Racing(ada, ben, rounds=4, minutes=1, starts_at=at(600), bots=["hard"])
    assert timing(race) == ("lobby", 0, at(600))
    wait(600 + 2 * 75 + 20)
    assert timing(race, ben) == ("running", 3, at(600 + 2 * 75 + 65))
    assert race.attempt(ben).began_at == NOON + timedelta(seconds=600 + 2 * 75 + 5)
    assert column(race.read(), "points") == {bots.NAMES["hard"]: 2, "ada": 0, "ben": 0}
    assert all(each["results"][0]["moves"] > 10 for each in race.rounds())


def test_a_set_start_waits_for_deals_and_then_has_its_whole_countdown(ada, wait):
    race = Racing(ada, rounds=3, starts_at=at(60))
    fill_pool(count=2)
    wait(100)
    assert backlog.work(10)
    waiting = race.read()
    assert (waiting["state"], waiting["waiting_for_deals"]) == ("lobby", True)
    assert race.read() == waiting
    assert not upkeep.races_due()
    fill_pool(count=1)
    wait(100)
    assert backlog.work(10)
    assert Race.objects.get().state == "countdown"
    assert (timing(race), race.read()["waiting_for_deals"]) == (("countdown", 1, at(205)), False)


def test_a_start_takes_all_of_its_deals_or_none_and_each_is_used_once(ada, ben):
    first, second = Racing(ada, rounds=2), Racing(ben, rounds=2)
    fill_pool(count=3)
    first.do("start")
    refused = second.call("start")
    assert (refusal(refused), refused["Retry-After"]) == ((503, "unavailable"), "2")
    assert (second.stage(), Round.objects.count()) == (("lobby", 0), 2)
    fill_pool(count=1)
    second.do("start")
    assert len(set(Round.objects.values_list("seed", flat=True))) == 4


def test_an_empty_lobby_does_not_start(ada, ben, deals, wait):
    race = Racing(ada, starts_at=at(60))
    race.do("leave")
    wait(300)
    assert backlog.work(10)
    assert race.stage() == ("lobby", 0)
    race.do("join", ben)
    assert timing(race) == ("countdown", 1, at(305))


def test_the_backlog_finishes_races_that_nobody_reads(ada, ben, deals, wait):
    done_early = Racing(ben, minutes=30).begin(wait)
    done_early.finish(ben, 2)
    Racing(ada, rounds=3, minutes=1).begin(wait).play(ada, 3)
    wait(300)
    assert backlog.work(10)
    assert set(Race.objects.values_list("state", flat=True)) == {"finished"}
    assert not Attempt.objects.running().exists()


@pytest.mark.parametrize("looking", ["often", "never", "backlog", "after resigning"])
def test_a_bots_result_does_not_depend_on_who_looks(ada, deals, wait, looking):
    race = Racing(ada, minutes=1, bots=["easy", "hard"]).begin(wait)
    race.read()
    if looking == "after resigning":
        race.finish(ada, 1)
        assert race.stage() == ("finished", 1)
    scores = []
    for _ in range(12):
        wait(5)
        if looking == "often":
            scores.append(column(race.read(), "score")[bots.NAMES["hard"]])
    if looking == "backlog":
        for job in backlog.URGENT[::-1]:
            job.work()
    assert race.stage() == ("finished", 1)
    assert len(set(scores)) > 3 or looking != "often"

    round = Round.objects.get()
    for entry in round.entries.exclude(racer__bot=""):
        attempt, strength = entry.attempt, entry.racer.bot
        line = round.bot_lines[strength]
        timed = bots.timed_moves(attempt.pk, "summit", round.deck, line, strength, 1)
        assert attempt.entries == [each.move for each in timed if each.after.total_seconds() < 60]
        assert attempt.over


def test_the_purge_of_guests_leaves_bots_alone(ada, deals, wait):
    race = Racing(ada, bots=["hard"]).begin(wait)
    race.finish(ada, 2)
    before = race.rounds()
    wait(3 * 365 * 24 * 3600)
    assert Attempt.objects.filter(user=None, moved_at__lt=clock.now() - timedelta(days=1000))
    assert not guests.expired_guest_attempts()
    assert race.rounds() == before


def test_a_damaged_game_does_not_stop_the_race(ada, ben, deals, wait):
    race = Racing(ada, ben).begin(wait)
    race.play(ada, 2)
    Attempt.objects.filter(pk=race.attempt(ben).pk).update(log="9 9", seq=2)
    assert column(race.read(), "score")["ben"] == 0
    wait(300)
    assert column(race.read(), "points") == {"ada": 1, "ben": 0}
