"""Each drill plays games throughout. `Crowd` then checks the moves, the audit and the viewers.

The drills share one site and leave it whole. Its clock only goes forward, so midnight is last.
"""

import signal
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import psutil
import psycopg
import pytest
import redis

from apps.core.limits import NEW_DEALS
from tests.stack.rig.crowd import Crowd
from tests.stack.rig.players import enrol
from tests.stack.rig.recount import true_board
from tests.stack.rig.sites import SERVICES, Embedded
from tests.stack.rig.visitors import Visitor
from tests.support.waiting import eventually

TODAY = "/api/v1/challenges/today/"
DAILIES = "SELECT day, game, winnable FROM challenges_challenge ORDER BY day, game"
STORING_AN_ANSWER = """
    SELECT pid FROM pg_stat_activity
    WHERE wait_event_type = 'Lock' AND query LIKE 'UPDATE "reviews_analysis"%'
"""


def kill_web_mid_game(site):
    web = site.webs[0]
    with Crowd(site) as crowd:
        crowd.wait_for(lambda: crowd.ledger.moves > 150)
        web.kill()
        crowd.wait_for(lambda: crowd.ledger.setbacks["dropped"])
        web.start()
        crowd.plays_on()
    assert crowd.viewers[0].connections == 2


def test_the_embedded_server_is_killed(noon):
    with Embedded(now=noon) as site:
        kill_web_mid_game(site)
        site.wait_until_well()


def test_a_web_process_is_killed(deployed):
    kill_web_mid_game(deployed)


def test_the_worker_outlives_redis_with_a_task_in_hand(deployed):
    site, guest = deployed, Visitor(deployed.webs[0].url)
    with redis.Redis.from_url(site.redis.url) as client:
        guest.review(guest.give_up(guest.start(game="summit")))
        eventually(lambda: client.hlen("unacked"))
    site.redis.stop()
    eventually(lambda: "Connection to broker lost" in site.worker.log.read_text())
    site.redis.start()
    with redis.Redis.from_url(site.redis.url) as client:
        eventually(lambda: client.keys("*heartbeat:worker"), 30)
    assert "Unrecoverable" not in site.worker.log.read_text()


def test_redis_is_stopped_and_restarted(deployed, noon):
    site, web = deployed, deployed.webs[0]
    guest = Visitor(web.url)
    ended = guest.give_up(guest.start(game="summit"))
    with Crowd(site) as crowd:
        crowd.wait_for(lambda: crowd.ledger.moves)
        site.redis.stop()
        # Beat is now overdue, and finds no broker. The limits' minute has just begun.
        site.set_clock(noon + timedelta(hours=1))
        crowd.plays_on()
        health = web.get("/healthz")
        assert (health.status_code, health.json()["redis"]) == (200, False)
        assert guest.review(ended) is None
        statuses = [
            guest.call("attempts/", {"game": "summit", "seed": ""}).status_code
            for _ in range(NEW_DEALS.most + 1)
        ]
        assert statuses == [201] * NEW_DEALS.most + [429]

        site.redis.start()
        with redis.Redis.from_url(site.redis.url) as client:
            eventually(lambda: client.pubsub_numsub("asgi__group__changes")[0][1] == 2)
        site.set_clock(noon + timedelta(hours=2))
        site.wait_until_well()
        eventually(lambda: guest.review(ended))
    assert not crowd.ledger.setbacks
    assert [viewer.connections for viewer in crowd.viewers] == [1, 1]


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGQUIT], ids=["shutdown", "crash"])
def test_postgresql_is_restarted(deployed, how):
    site, web = deployed, deployed.webs[0]
    with Crowd(site) as crowd:
        crowd.wait_for(lambda: crowd.ledger.moves > 100)
        site.postgres.stop(how)
        try:
            crowd.wait_for(lambda: crowd.ledger.setbacks["unavailable"])
            if how == signal.SIGINT:
                with ThreadPoolExecutor() as threads:
                    page, api, health = threads.map(web.get, ["/", TODAY, "/healthz"])
                assert [page.status_code, api.status_code, health.status_code] == [503] * 3
                assert page.headers["Retry-After"] == api.headers["Retry-After"] == "1"
        finally:
            site.postgres.start()
        crowd.plays_on()
    assert set(crowd.ledger.setbacks) == {"unavailable"}
    assert [viewer.connections for viewer in crowd.viewers] == [1, 1]


def test_health_answers_while_postgresql_is_frozen(deployed):
    web, server = deployed.webs[0], psutil.Process(deployed.postgres.process.pid)
    eventually(lambda: web.health()["database"])
    family = [server]
    try:
        # The server first, so that it neither starts nor reaps a child meanwhile.
        server.suspend()
        eventually(lambda: server.status() == psutil.STATUS_STOPPED)
        family += server.children()
        for process in family:
            process.suspend()
        with ThreadPoolExecutor() as threads:
            assert [r.status_code for r in threads.map(web.get, ["/healthz"] * 4)] == [503] * 4
    finally:
        for process in reversed(family):
            process.resume()
    eventually(lambda: web.health()["database"])


def test_the_first_page_after_a_restart_of_postgresql_is_served(deployed):
    web = deployed.webs[0]
    with ThreadPoolExecutor(10) as threads:
        list(threads.map(web.get, [TODAY] * 30))
        deployed.postgres.stop()
        deployed.postgres.start()
        assert {reply.status_code for reply in threads.map(web.get, [TODAY] * 30)} == {200}


def test_the_worker_is_killed_mid_task(deployed, noon):
    site, web = deployed, deployed.webs[0]
    guest = Visitor(web.url)
    ended = guest.give_up(guest.start(game="summit"))
    with Crowd(site) as crowd:
        site.worker.stop()
        assert guest.review(ended) is None
        # The lock holds the task at its last step: solved, but not yet stored.
        with psycopg.connect(site.postgres.url) as holder:
            holder.execute("SELECT FROM reviews_analysis FOR UPDATE")
            site.worker.start()
            [(stuck,)] = eventually(lambda: site.query(STORING_AN_ANSWER), 60)
            site.worker.kill()
            holder.execute("SELECT pg_terminate_backend(%s, 10000)", [stuck])
        eventually(lambda: not web.health()["worker"])
        assert web.health()["beat"]
        assert (web.get("/healthz").status_code, web.get("/healthz?all").status_code) == (200, 503)
        assert site.run(*SERVICES["worker"]["healthcheck"]["test"][1:], check=False).returncode
        assert guest.review(ended) is None

        site.worker.start()
        site.set_clock(noon + timedelta(hours=3))
        eventually(lambda: guest.review(ended), 60)
    assert not crowd.ledger.setbacks


def test_worker_and_beat_are_down_across_midnight_and_two_beats_return(deployed, noon):
    site, web = deployed, deployed.webs[0]
    midnight, old = noon + timedelta(hours=12), site.today()
    late, absent = (Visitor(web.url, account) for account in enrol(site, 2))
    site.wait_for_deals()

    with Crowd(site) as crowd:
        site.beat.stop()
        eventually(lambda: not web.health()["beat"])
        assert web.health()["worker"]
        site.worker.stop()
        begun, left = (visitor.move(visitor.start(old["id"])) for visitor in (late, absent))

        with crowd.held_in_mid_game():
            site.set_clock(midnight + timedelta(minutes=1))
            for each in site.webs:
                eventually(lambda each=each: old["id"] not in each.get(TODAY).text)
    assert not crowd.ledger.setbacks

    assert site.today()["winnable"]
    finished_before = len(true_board(site, old["id"]))
    late.finish(begun)
    assert len(true_board(site, old["id"])) == finished_before + 1

    site.set_clock(midnight + timedelta(hours=2))
    # With no worker, and nobody looking at that board, a web process ends the game that was left.
    ending = f"SELECT ending FROM play_attempt WHERE id = '{left['id']}'"
    eventually(lambda: site.query(ending) == [("expired",)], 60)
    with Crowd(site) as crowd:
        second_beat = site.spawn("beat-2", SERVICES["beat"]["command"])
        site.beat.start()
        # Both sweeps are waiting when the worker returns, so that they run side by side.
        with redis.Redis.from_url(site.redis.url) as client:
            eventually(lambda: client.llen("upkeep") >= 2)
            site.worker.start()
            eventually(lambda: site.query(DAILIES)[-1][0] == midnight.date() + timedelta(1), 60)
            eventually(lambda: not client.llen("upkeep") and not client.hlen("unacked"))
        crowd.plays_on()
        second_beat.stop()
    assert not crowd.ledger.setbacks

    days = [noon.date() + timedelta(ahead) for ahead in range(3)]
    expected = [(day, game, True) for day in days for game in ("summit", "sunflower")]
    eventually(lambda: site.query(DAILIES) == expected)
    assert "IntegrityError" not in site.worker.log.read_text()
