"""A game that the product has never heard of gets all that the real ones have."""

import re
from datetime import timedelta
from pathlib import Path

import pytest
from django.core.checks import run_checks
from django.core.management import call_command
from drf_spectacular.generators import SchemaGenerator

import apps
from apps.challenges import vetting
from apps.challenges.models import Challenge
from apps.core import clock
from apps.reviews.models import Analysis
from apps.reviews.tasks import analyse
from tests.games import pickup
from tests.support.clients import Caller, refusal
from tests.support.factories import make_daily, make_user

LINES = {"ada": "take wait take take", "grace": "take take take", "joan": "take"}


@pytest.fixture
def daily(db, monkeypatch, settings):
    for game in settings.GAMES:
        make_daily(game)
    pickup.register(monkeypatch, settings)
    vetting.prepare_dailies([clock.today()])
    return Challenge.objects.get(game="pickup")


@pytest.fixture
def attempts(daily):
    """By name: the caller, and the id of their ended attempt at the daily."""
    played = {}
    for name, line in LINES.items():
        caller = Caller(make_user(name))
        attempt_id = caller.call(f"challenges/{daily.pk}/attempt/").json()["id"]
        assert caller.move(attempt_id, 0, *line.split()).status_code == 200
        caller.call(f"attempts/{attempt_id}/resign/")
        played[name] = caller, attempt_id
    return played


def test_it_gets_a_daily_that_its_solver_has_proved(daily, guest):
    assert run_checks() == []
    [listed] = [each for each in guest.read("challenges/today/").json() if each["game"] == "pickup"]
    assert listed["title"].startswith("Pickup, ")
    assert (listed["winnable"], listed["difficulty"], daily.par) == (True, "medium", 3)
    assert "Three cards lie on the floor." in guest.get("/").text


def test_its_board_is_ranked_by_its_own_rule(daily, attempts, guest):
    entries = guest.read(f"challenges/{daily.pk}/leaderboard/").json()["entries"]
    assert [(e["rank"], e["player"], e["score"], e["moves"], e["won"]) for e in entries] == [
        (1, "grace", 3, 3, True),
        (2, "ada", 3, 4, True),
        (3, "joan", 1, 1, False),
    ]
    bars = guest.get(f"/challenges/{daily.pk}/").context["bars"]
    assert [(bar.low, bar.count) for bar in bars] == [(0, 0), (1, 1), (2, 0), (3, 2)]
    statuses = [guest.get(f"/boards/pickup/{s}/").status_code for s in ("month", "best", "wins")]
    assert statuses == [200, 200, 404]


def test_it_has_statistics_a_streak_and_text_to_share(attempts):
    ada, attempt_id = attempts["ada"]
    free = ada.call("attempts/", {"game": "pickup"}).json()["id"]
    ada.move(free, 0, "take")
    ada.call(f"attempts/{free}/resign/")

    stats = ada.read("players/ada/stats/").json()
    figures = ("played", "won", "average_score", "best_score", "current_streak")
    assert [stats["pickup"][name] for name in figures] == [2, 1, 2.0, 3, 1]
    assert (stats["pickup"]["ranked"]["played"], stats["summit"]["played"]) == (1, 0)
    share = ada.read(f"attempts/{attempt_id}/summary/").json()["share"].splitlines()
    assert share[:3] == ["🧺 Pickup #1", "🟩" * 7 + " 3 picked up", "🏅 2 of 3"]
    call_command("audit")


def test_it_takes_no_other_games_moves(daily, caller):
    attempt_id = caller.call("attempts/", {"game": "pickup"}).json()["id"]
    for move in ("d", "1", "1-f"):
        assert refusal(caller.move(attempt_id, 0, move)) == (400, "malformed")


def test_its_pages_speak_of_no_other_game(daily, attempts, time_machine):
    ada, attempt_id = attempts["ada"]
    time_machine.move_to(daily.seals_at + timedelta(seconds=1))
    for path in (
        "/play/pickup/",
        f"/attempts/{attempt_id}/",
        f"/attempts/{attempt_id}/review/",
        f"/challenges/{daily.pk}/",
        f"/challenges/{daily.pk}/line/",
    ):
        page = ada.get(path)
        assert (page.status_code, "Pickup" in page.text) == (200, True), path
        assert not re.search("Summit Solitaire|Sunflower|foundation|open card", page.text), path
    assert "3 to pick up" in ada.get("/how-to-play/pickup/").text
    for path in ("/players/ada/", "/boards/", "/archive/", "/fairness/"):
        assert "Pickup" in ada.get(path).text, path

    ada.call(f"attempts/{attempt_id}/review/")
    analyse(Analysis.objects.get().pk)
    reply = ada.call(f"attempts/{attempt_id}/review/").json()
    assert (reply["review"]["fair_score"], reply["coach"], reply["coach_pending"]) == (
        2,
        None,
        False,
    )
    assert ada.read(f"attempts/{attempt_id}/replay/?line=best").json()["moves"] == ["take"] * 3


def test_it_has_no_coach_and_says_so(daily, caller):
    practice = caller.call("attempts/", {"game": "pickup", "seed": "a"}).json()
    reply = caller.call(f"attempts/{practice['id']}/hint/", {"source": "coach"})
    assert (refusal(reply), "no coach" in reply.text) == ((403, "forbidden"), True)
    assert "The coach" not in caller.get("/how-to-play/pickup/").text


def test_staff_can_look_into_it(daily, attempts):
    admin = Caller(make_user("admin", is_staff=True, is_superuser=True))
    shown = admin.post(f"/admin/challenges/challenge/{daily.pk}/preview/", {"do": "reveal"})
    assert "3 to pick up" in shown.text
    listed = admin.get("/admin/play/attempt/?look=par").context["cl"].result_list
    assert [attempt.user.username for attempt in listed] == ["grace"]


def test_the_schema_knows_it(daily):
    schemas = SchemaGenerator().get_schema(public=True)["components"]["schemas"]
    assert "pickup" in schemas["StatisticsByGame"]["properties"]
    for name in ("Attempt", "Challenge", "NewAttempt", "View"):
        assert "pickup" in schemas[name]["properties"]["game"]["enum"], name


def test_a_game_is_named_only_in_its_own_files_and_the_registries():
    root = Path(apps.__file__).parent
    game = re.compile(r"(?<!daily[ _-])summit|sunflower", re.IGNORECASE)
    naming = {
        path.relative_to(root).as_posix()
        for path in [*root.rglob("*.py"), *root.rglob("*.html"), *root.rglob("*.txt")]
        if not game.search(path.relative_to(root).as_posix())
        and "migrations" not in path.parts
        and game.search(path.read_text())
    }
    assert naming == {"engine/games.py", "solver/games.py", "games/registry.py"}
