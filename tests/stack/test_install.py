"""Installs the product outside the checkout, as a user would, and runs it with nothing else.

The sites here have only that install on their PATH: no Node, and no test's library.
"""

import json
import re
import subprocess
from datetime import UTC, datetime
from pathlib import Path
from zipfile import ZipFile

import psycopg
import pytest

from tests.stack.rig.installs import clean_install, pip
from tests.stack.rig.recount import shows, true_board
from tests.stack.rig.sites import ROOT, TOMORROW_ONLY, Deployed, Embedded
from tests.stack.rig.visitors import Visitor, read
from tests.support.programs import require
from tests.support.waiting import eventually

PACKAGES = ("apps", "config")


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    return clean_install(tmp_path_factory.mktemp("install"))


@pytest.fixture(scope="module")
def packages(programs):
    [folder] = programs.parent.glob("lib/*/site-packages")
    return folder


@pytest.fixture(scope="module")
def variables(programs):
    """The clock cannot be shifted here, so the site is put in a zone where it is noon."""
    zone = f"Etc/GMT{datetime.now(UTC).hour - 12:+d}"
    return {"PATH": str(programs), "DAILY_SUMMIT_TIME_ZONE": zone} | TOMORROW_ONLY


@pytest.fixture(scope="module")
def embedded(variables):
    with Embedded(**variables) as site:
        yield site


@pytest.fixture
def deployed(variables):
    with Deployed(**variables) as site:
        yield site


def files_in(folder):
    files = (path for top in PACKAGES for path in (folder / top).rglob("*"))
    return {
        str(path.relative_to(folder))
        for path in files
        if path.is_file() and "__pycache__" not in path.parts
    }


def test_the_wheel_leaves_no_file_out(packages):
    assert files_in(packages) == files_in(ROOT)


def test_a_wheel_built_from_git_leaves_no_file_out(tmp_path):
    listing = [require("git"), "ls-tree", "-r", "--name-only", "HEAD", *PACKAGES]
    committed = subprocess.check_output(listing, cwd=ROOT, text=True).splitlines()
    pip("wheel", "--no-deps", "--no-build-isolation", "-w", tmp_path, f"git+{ROOT.as_uri()}")
    with ZipFile(*tmp_path.glob("*.whl")) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == set(committed)


def test_the_install_has_nothing_of_the_tests(embedded):
    for module in ("pytest", "time_machine", "httpx", "tests"):
        done = embedded.run("python", "-c", f"import {module}", check=False)
        assert "ModuleNotFoundError" in done.stderr


def test_an_install_serves_pages_assets_and_moves(embedded, packages):
    assert "createsuperuser" in embedded.logs()
    visitor = Visitor(embedded.webs[0].url).sign_up("first")
    page = visitor.get("/daily/summit/").raise_for_status().text
    assets = set(re.findall(r'"(/static/[^"#?]+)', page))
    assert {Path(asset).suffix for asset in assets} >= {".js", ".css"}
    static = packages / "apps/pages/static"
    assets |= {f"/static/{file.relative_to(static)}" for file in static.rglob("*.*")}
    for path in [*assets, "/", "/api/docs/", "/api/schema/", "/static/admin/css/base.css"]:
        assert visitor.get(path).raise_for_status().content
    assert visitor.move(visitor.start(game="summit"))["seq"] == 1


def test_an_install_speaks_spanish(embedded):
    visitor = Visitor(embedded.webs[0].url)
    visitor.headers["Accept-Language"] = "es"
    page = visitor.get("/").raise_for_status().text
    script = visitor.get(re.search('<script src="(.*?)"', page)[1]).raise_for_status().text
    assert ">Hoy<" in page
    assert '"Copiado"' in script


def test_a_second_server_on_one_data_folder_is_refused(embedded):
    second = embedded.run("daily-summit", "serve", "--port=0", check=False)
    assert second.returncode
    assert "A server is already using" in second.stderr
    assert embedded.webs[0].get("/healthz").is_success


def seal(site, challenge_id):
    with psycopg.connect(site.postgres.url) as database:
        database.execute(
            "UPDATE challenges_challenge SET day = day - 2, "
            "opens_at = opens_at - interval '2 days', closes_at = closes_at - interval '2 days' "
            "WHERE id = %s",
            [challenge_id],
        )


def test_a_deployed_install_plays_a_daily_through_to_a_hint_and_a_review(deployed):
    challenge_id = deployed.today()["id"]
    player, viewer = (Visitor(web.url) for web in deployed.webs)
    attempt = player.sign_up("first").move(player.start(challenge_id))
    with (
        viewer.socket(f"challenges/{challenge_id}/leaderboard/") as board,
        player.socket(f"attempts/{attempt['id']}/") as table,
    ):
        assert read(board)["total"] == 0
        assert read(table) == attempt
        while not attempt["over"]:
            table.send(json.dumps({"seq": attempt["seq"], "moves": attempt["legal"][:1]}))
            attempt = read(table)
        truth = true_board(deployed, challenge_id)
        assert truth == [(1, "first", attempt["view"]["score"])]
        while not shows(read(board), truth):
            pass
    assert player.call(f"attempts/{attempt['id']}/review/").json()["state"] == "locked"

    seal(deployed, challenge_id)
    review = eventually(lambda: player.review(attempt))
    [(par,)] = deployed.query(f"SELECT par FROM challenges_challenge WHERE id = '{challenge_id}'")
    assert review["par"] == par >= attempt["view"]["score"]

    practice = player.start(challenge=challenge_id)
    route = f"attempts/{practice['id']}/hint/"
    hint = eventually(lambda: player.call(route).raise_for_status().json()["hint"])
    assert hint["move"] in practice["legal"]

    assert all(each.is_running for each in (deployed.worker, deployed.beat, *deployed.webs))
    for log in deployed.folder.glob("*.log"):
        assert "Traceback" not in log.read_text()
