import json
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from apps.accounts.moderation import set_suspended
from apps.core import relay as relay_module
from apps.core.server import threads
from apps.leagues import members
from apps.races import live, scenes
from apps.races.models import Race
from apps.races.serializers import RaceMessageSerializer
from tests.races.racing import Racing, callers, column, league_of
from tests.support.crowding import occupied
from tests.support.times import NOON
from tests.support.waiting import eventually


@pytest.fixture(autouse=True)
def _quick_polls(monkeypatch):
    """A test moves the clock by leaps, which no timer foresees."""
    monkeypatch.setattr(live, "POLL_SECONDS", 0.05)
    monkeypatch.setattr(live, "SCORES_EVERY_SECONDS", 0.05)


@pytest.fixture
def listen(site):
    with ExitStack() as stack:
        yield lambda race, who=None, query="": stack.enter_context(
            site.socket(f"/ws/races/{race.id}/{query}", who)
        )


def in_state(state):
    return lambda message: message.get("state") == state


def without_attempt(document):
    return {name: value for name, value in document.items() if name != "attempt"}


def closing_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.read_until(lambda message: False)
    return closed.value.rcvd.code


def test_it_sends_the_race_and_then_each_change(listen, ada, ben, deals, wait):
    race = Racing(ada)
    socket = listen(race)
    assert socket.read() == without_attempt(race.read())
    joined = race.do("join", ben)
    assert socket.read() == without_attempt(joined)
    race.begin(wait)
    running = socket.read_until(in_state("running"))
    assert running.keys() == RaceMessageSerializer().fields.keys() - {"deal", "watched"}
    race.play(ben, 4)
    socket.read_until(lambda message: message == without_attempt(race.read()))
    wait(300)
    assert column(socket.read_until(in_state("finished")), "points") == {"ben": 1, "ada": 0}


def test_each_racer_gets_their_own_cards_once_in_each_round(listen, ada, ben, cy, deals, wait):
    race = Racing(ada, ben, rounds=2, minutes=1)
    sockets = {who: listen(race, who) for who in (ada, ben)}
    late, screen = listen(race, cy), listen(race, ada, "?screen")
    race.do("start")
    for pause in 5, 75:
        wait(pause)
        for who, socket in sockets.items():
            deal = socket.read_until(lambda message: "deal" in message)["deal"]
            assert deal == who.read(f"attempts/{race.read(who)['attempt']}/").json()
        race.play(ada, 1)
        assert "deal" not in sockets[ada].read()

    assert listen(race, ada).read()["deal"]["seq"] == 1
    joined = race.do("join", cy)
    assert late.read_until(lambda message: "deal" in message)["deal"]["id"] == joined["attempt"]
    while (message := screen.read())["version"] < joined["version"]:
        assert "deal" not in message


def test_a_feed_is_read_as_its_state_ends_and_not_at_the_next_poll(ada, deals, wait, monkeypatch):
    monkeypatch.setattr(live, "POLL_SECONDS", 2)
    race = Racing(ada)
    race.do("start")
    feed, waits = live.RaceFeed(Race.objects.get().pk), []
    while feed.snapshot(None).scene.race.state == "countdown":
        waits.append(feed.seconds_to_next_look())
        wait(waits[-1])
    assert waits == [2, 2, 1]


def test_a_look_at_a_running_round_is_one_query(ada, ben, deals, wait, django_assert_num_queries):
    race = Racing(ada, ben).begin(wait)
    feed = live.RaceFeed(Race.objects.get().pk)
    feed.snapshot(None)
    race.finish(ada, 3)
    with django_assert_num_queries(1):
        text = feed.snapshot(None).text
    assert json.loads(text) == without_attempt(race.read())
    race.finish(ben, 0)
    assert feed.snapshot(None).scene.race.state == "finished"


def test_no_move_waits_behind_tables_that_are_opening(site, ada, deals, wait):
    path = f"/ws/attempts/{Racing(ada).begin(wait).read()['attempt']}/"
    with ExitStack() as stack:
        with occupied(threads.GAMES):
            table = stack.enter_context(site.socket(path, ada, open_timeout=20))
            table.read()
        with occupied(threads.TABLES):  # A refusal takes the long way, like a move over HTTP.
            assert table.ask({"seq": 7, "moves": ["d"]})["error"]["code"] == "stale"


def test_a_process_reads_a_race_once_for_all_its_viewers(listen, ada, deals, wait, monkeypatch):
    others = callers(*(f"p{number}" for number in range(6)))
    race = Racing(ada, *others).begin(wait)
    sockets = [listen(race, who) for who in others]
    attempt = race.attempt(ada)
    assert all("deal" in socket.read() for socket in sockets)
    replayed, real = [], scenes._game
    monkeypatch.setattr(scenes, "_game", lambda *args: replayed.append(args[2].id) or real(*args))
    ada.move(attempt.pk, 0, "d")
    assert len({socket.read()["version"] for socket in sockets}) == 1
    assert replayed == [attempt.pk]


def test_scores_and_joins_arrive_with_no_announcement(listen, ada, ben, deals, wait, monkeypatch):
    monkeypatch.setattr(relay_module.relay, "announce", lambda topic: None)
    race = Racing(ada)
    socket = listen(race)
    socket.read()
    race.begin(wait).do("join", ben)
    race.play(ben, 1)
    socket.read_until(lambda message: column(message, "score").get("ben"))


def test_a_brief_socket_gets_only_scores_while_nothing_else_changes(listen, ada, ben, deals, wait):
    race = Racing(ada, ben).begin(wait)
    socket = listen(race, ada, "?brief")
    assert "deal" in socket.read()
    race.play(ben, 1)
    assert socket.read() == {
        "version": race.read()["version"],
        "scores": [[0, 35, False], [10, 34, False]],
    }
    left = race.do("leave", ben)
    assert socket.read() == without_attempt(left)


def test_a_ping_gives_the_servers_time_and_nonsense_is_ignored(listen, ada):
    socket = listen(Racing(ada))
    socket.read()
    for nonsense in "{", "[]", '{"ping": "a"}', '{"watch": 7}', b"\xff":
        socket.connection.send(nonsense)
    now = NOON.isoformat().replace("+00:00", "Z")
    assert socket.ask({"ping": 1_800_000_000_000}) == {"pong": 1_800_000_000_000, "now": now}


def test_a_host_with_an_open_page_is_not_away(listen, ada, ben, wait):
    race = Racing(ada, ben)
    socket = listen(race, ada)
    socket.read()
    wait(200)
    socket.ask({"ping": 1})
    eventually(lambda: Race.objects.get().host_seen_at > NOON)
    wait(200)
    assert not race.read(ben)["host_away"]


@pytest.mark.parametrize("allowed", [True, False])
def test_only_who_has_finished_watches_and_only_if_allowed(listen, ada, deals, wait, allowed):
    ben, cy, dee, outsider = callers("ben", "cy", "dee", "outsider")
    race = Racing(ada, ben, cy, dee, rounds=2, allows_watching=allowed).begin(wait)
    watched = race.play(ben, 3)
    race.finish(ada, 1)
    race.do("remove", player="dee")

    def shown(*viewer):
        socket = listen(race, *viewer)
        socket.read()
        return socket, socket.ask({"watch": "ben"}).get("watched")

    for viewer in [cy], [dee], [outsider], [None], [ada, "?screen"]:
        assert shown(*viewer)[1] is None
    socket, seen = shown(ada)
    view = watched.playthrough.position.view()
    assert seen == ({"player": "ben", "view": view} if allowed else None)
    if allowed:
        view = race.play(ben, 1).playthrough.position.view()
        assert socket.read()["watched"]["view"] == view
        for name in "dee", "nobody", None:
            assert "watched" not in socket.ask({"watch": name})
        assert "watched" in socket.ask({"watch": "ben"})
        wait(315)
        assert "watched" not in socket.read_until(lambda message: "deal" in message)


def test_a_leagues_race_refuses_outsiders_and_takes_new_members(site, listen, ada, ben, guest):
    league = league_of(ada)
    race = Racing(ada, league=str(league.pk))
    listen(race, ada).read()
    for who in ben, guest:
        with pytest.raises(InvalidStatus) as refused:
            listen(race, who)
        assert refused.value.response.status_code == 404
    members.join(ben.user, league.invite_token)
    assert listen(race, ben).read()["state"] == "lobby"


@pytest.mark.parametrize("how", ["sign-out", "suspension", "leaving the league", "deletion"])
def test_access_ends_with_its_reason(listen, ada, ben, how):
    league = league_of(ada, ben)
    race = Racing(ada, league=str(league.pk))
    socket = listen(race, ben)
    socket.read()
    if how == "sign-out":
        ben.post("/accounts/logout/")
    elif how == "suspension":
        set_suspended(ben.user, suspended=True)
    elif how == "deletion":
        Race.objects.get().delete()
    else:
        members.leave(ben.user, league)
    assert closing_code(socket) == 1008
