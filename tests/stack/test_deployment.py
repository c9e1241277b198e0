"""The deployed form on a good day: two web processes, a worker and beat, behind nginx."""

import json
import re
import socket
from concurrent.futures import ThreadPoolExecutor, as_completed
from datetime import timedelta
from pathlib import Path

import httpx
import psutil
import psycopg
import pytest
import redis
from websockets import ConnectionClosedError

from apps.core.limits import NEW_DEALS
from apps.core.server.threads import PAGES
from tests.stack.rig.nginx import start_nginx
from tests.stack.rig.players import enrol
from tests.stack.rig.recount import lines_of, shows, true_board
from tests.stack.rig.sites import SERVICES, Deployed
from tests.stack.rig.visitors import Visitor, read
from tests.support.chats import SECRET, ChatEndpoint
from tests.support.clubs import SET_UP, plain
from tests.support.ports import free_port
from tests.support.waiting import eventually

PRACTICE = {"game": "summit", "seed": "example"}


@pytest.fixture(scope="module")
def site(noon):
    """`site.public` is nginx. `site.webs` can also be reached directly, on loopback."""
    http_port, https_port = free_port(), free_port()
    public = f"https://127.0.0.1:{https_port}"
    with Deployed(now=noon, DAILY_SUMMIT_URL=public, DAILY_SUMMIT_PROXIES="127.0.0.1") as site:
        site.public, site.plain = public, f"http://127.0.0.1:{http_port}"
        site.tls = start_nginx(site, http_port, https_port)
        yield site


def visit(site, account=None, **options):
    return Visitor(site.public, account, tls=site.tls, **options)


def requests_logged(web):
    lines = [json.loads(line) for line in web.log.read_text().splitlines()]
    return [line for line in lines if line["logger"] == "apps.requests"]


def test_the_deployment_check_is_clean(site):
    done = site.run("daily-summit", "check", "--deploy", "--fail-level=WARNING")
    assert "no issues (0 silenced)" in done.stdout


def test_the_health_checks_of_the_compose_file_pass(site):
    for name in ("web", "worker", "beat"):
        _, *command = SERVICES[name]["healthcheck"]["test"]
        site.run(*(word.replace(":8000/", f":{site.webs[0].port}/") for word in command))


def test_a_class_of_forty_behind_one_address_signs_up_and_plays(site):
    challenge_id = site.today()["id"]

    def pupil(number):
        visitor = visit(site).sign_up(f"pupil-{number}-x")
        attempt = visitor.start(challenge_id)
        with (
            visitor.socket(f"challenges/{challenge_id}/leaderboard/", max_queue=None) as board,
            visitor.socket(f"attempts/{attempt['id']}/") as table,
        ):
            assert read(table) == attempt
            while not attempt["over"]:
                table.send(json.dumps({"seq": attempt["seq"], "moves": attempt["legal"][:1]}))
                attempt = read(table)
            while read(board)["total"] < 40:
                pass

    with ThreadPoolExecutor(40) as threads:
        for done in as_completed(threads.submit(pupil, number) for number in range(40)):
            done.result()
    board = visit(site).get(f"/api/v1/challenges/{challenge_id}/leaderboard/").json()
    assert shows(board, true_board(site, challenge_id))


def test_a_result_posted_through_one_process_is_pushed_to_the_other(site):
    [account], challenge_id = enrol(site, 1), site.today("sunflower")["id"]
    player, viewer = (Visitor(web.url, account, forwarded=True) for web in site.webs)
    with (
        viewer.socket(f"challenges/{challenge_id}/leaderboard/") as board,
        redis.Redis.from_url(site.redis.url).pubsub(ignore_subscribe_messages=True) as changes,
    ):
        changes.subscribe("asgi__group__changes")
        assert read(board)["total"] == 0
        player.give_up(player.start(challenge_id))
        assert lines_of(read(board)) == [(1, account.name, 0)]
        # Polling alone would also have brought the board, only later.
        # An earlier test's change may come first.
        eventually(lambda: challenge_id.encode() in (changes.get_message() or {}).get("data", b""))


def test_a_new_name_and_a_large_logo_pass_nginx_and_reach_every_process(site):
    [account] = enrol(site, 1)
    site.call("tests.stack.rig.contents.make_admin", account.name)
    admin = visit(site, account)
    form = {"do": "save", "name": "Rooks", "csrfmiddlewaretoken": admin.cookies["csrftoken"]}
    photo = plain("red") + bytes(5 * 2**20)
    assert admin.post(SET_UP, data=form, files={"logo": photo}).status_code == 302
    for web in site.webs:
        visitor = Visitor(web.url, forwarded=True)
        eventually(lambda visitor=visitor: "Rooks</title>" in visitor.get("/").text)
        icon = visitor.get("/manifest.webmanifest").json()["icons"][0]["src"]
        assert icon.startswith("/logo/")
        assert visitor.get(icon).headers["Content-Type"] == "image/png"


def test_rate_limits_are_shared_between_processes(site, noon):
    [account] = enrol(site, 1)
    visitors = [Visitor(web.url, account, forwarded=True) for web in site.webs]
    # Limits are counted by the minute, so start one.
    site.set_clock(noon + timedelta(hours=1))
    for visitor in visitors:
        eventually(lambda visitor=visitor: " 13:" in visitor.get("/healthz").headers["Date"])
    statuses = [
        visitors[count % 2].call("attempts/", PRACTICE).status_code
        for count in range(NEW_DEALS.most + 2)
    ]
    assert statuses == [201] * NEW_DEALS.most + [429, 429]


def test_only_a_configured_proxy_can_name_the_client(site):
    claim = {"X-Forwarded-For": "203.0.113.9"}
    visit(site, source="127.0.0.2").get("/api/docs/", headers=claim)
    for source in ("127.0.0.3", "127.0.0.1"):
        Visitor(site.webs[0].url, source=source, forwarded=True).get("/api/docs/", headers=claim)

    def addresses():
        lines = [line for web in site.webs for line in requests_logged(web)]
        return [line["address"] for line in lines if line["route"] == "/api/docs/"]

    # A request is logged after its reply is sent.
    eventually(lambda: len(addresses()) >= 3)
    assert set(addresses()) == {"127.0.0.2", "127.0.0.3", "203.0.113.9"}


def test_the_site_is_served_over_tls_only(site):
    assert httpx.get(site.plain, trust_env=False).headers["Location"].startswith("https://")
    visitor = visit(site)
    visitor.start(**PRACTICE)
    assert "max-age" in visitor.get("/play/summit/").headers["Strict-Transport-Security"]
    assert {cookie.name: cookie.secure for cookie in visitor.cookies.jar} == {
        "csrftoken": True,
        "sessionid": True,
    }


def test_a_viewer_that_stops_reading_is_dropped_and_delays_nobody(site):
    web, accounts = site.webs[0], enrol(site, 150)
    challenge_id = site.call("tests.stack.rig.seeding.special", "summit", "slow reader")
    route, visitor = f"challenges/{challenge_id}/leaderboard/", Visitor(web.url, forwarded=True)
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    narrow.connect(("127.0.0.1", web.port))

    def post_result():
        player = Visitor(web.url, accounts.pop(), forwarded=True)
        player.give_up(player.start(challenge_id))

    for _ in range(50):
        post_result()
    with visitor.socket(route, sock=narrow, max_queue=1) as stalled, visitor.socket(route) as keen:
        while not web.metric("daily_summit_slow_readers_total"):
            post_result()
            while read(keen)["total"] < 150 - len(accounts):
                pass
        with pytest.raises(ConnectionClosedError):
            list(stalled)


def test_the_worker_computes_a_review_and_only_it_loads_numba(site):
    guest = visit(site)
    ended = guest.give_up(guest.start(game="summit"))
    assert eventually(lambda: guest.review(ended))["par"] > 0

    def loads_numba(process):
        files = [Path(mapped.path) for mapped in psutil.Process(process.pid).memory_maps()]
        return any("numba" in file.parts for file in files)

    assert [loads_numba(each) for each in (site.worker, site.beat, *site.webs)] == [1, 0, 0, 0]


def test_the_worker_posts_a_podium_while_other_chats_keep_silent(site):
    with ChatEndpoint() as chat, ChatEndpoint() as silent:
        silent.awake.clear()
        # More of them than the worker has places.
        addresses = [*(f"{silent.address}/{number}" for number in range(3)), chat.address]
        site.call("tests.stack.rig.organising.race_with_chats", addresses)
        assert f"{site.public}/races/" in chat.hears("ana_b")
        eventually(lambda: len(silent.posts) == 3)
        # Had the podium waited for them, these would have timed out, and so missed this answer.
        silent.status = 500
        silent.awake.set()
        outcomes = "SELECT cause FROM chats_post WHERE state <> 'sending' ORDER BY cause"
        eventually(lambda: site.query(outcomes) == [("",), *[("busy",)] * 3])
        site.call("tests.stack.rig.organising.remove_chats")
    assert len(chat.posts) == 1
    assert "HTTP 500" in site.logs()
    assert SECRET not in site.logs()


def test_metrics_are_on_their_own_port_only(site):
    web = site.webs[0]
    visitor = Visitor(web.url, forwarded=True)
    attempt, confirmed = visitor.start(**PRACTICE), 'move_seconds_count{outcome="confirmed"}'
    before = web.metric(f"daily_summit_{confirmed}")
    visitor.move(attempt)
    assert eventually(lambda: web.metric(f"daily_summit_{confirmed}") - before) == 1
    assert web.metric('daily_summit_request_seconds_count{route="/healthz",status="200"}')
    assert all(web.metric('daily_summit_up{part="database"}') for _ in range(25))
    assert visit(site).get("/metrics").status_code == 404


def test_logs_are_json_and_hold_no_secret(site):
    visitor = visit(site).sign_up("discreet")
    visitor.give_up(visitor.start(site.today()["id"]))
    visitor.get("/accounts/invitation/an-invitation-token/?next=a-query-token")
    assert visitor.post("/accounts/password/reset/key/1-a-reset-token/").status_code == 403

    logs = "".join(each.log.read_text() for each in (site.worker, site.beat, *site.webs))
    for line in logs.splitlines():
        assert {"time", "level", "logger", "message"} <= json.loads(line).keys()
    assert "/accounts/invitation/<slug:token>/" in logs
    assert not re.search("(invitation|query|reset)-token", logs)
    secrets = [seed for (seed,) in site.query("SELECT seed FROM challenges_challenge")]
    secrets += [*visitor.cookies.values(), site.environment["DAILY_SUMMIT_SECRET_KEY"]]
    assert not [secret for secret in secrets if secret in logs]


def test_callers_who_hang_up_leave_no_connection_behind(site):
    web, request = site.webs[0], b"GET /api/v1/challenges/today/ HTTP/1.1\r\nHost: localhost\r\n"
    request += b"X-Forwarded-Proto: https\r\n\r\n"
    with psycopg.connect(site.postgres.url) as holder:
        # Each request is still waiting, for its query or its turn, when its caller goes.
        for _ in range(3):
            holder.execute("LOCK challenges_challenge")
            callers = [socket.create_connection(("127.0.0.1", web.port)) for _ in range(10)]
            for caller in callers:
                caller.sendall(request)
            eventually(
                lambda: len(site.query("SELECT FROM pg_locks WHERE NOT granted")) >= PAGES.threads
            )
            for caller in callers:
                caller.close()
            holder.commit()
    assert web.get("/api/v1/challenges/today/").is_success
