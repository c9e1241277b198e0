"""The guards can fail: each kind of break is made, and must be reported. Additions must not be."""

import shutil
from copy import copy
from pathlib import Path

import pytest
from celery import current_app
from django.core.management import get_commands, load_command_class

import apps
from apps.engine import decks
from apps.engine.playthrough import Playthrough
from config import environment
from tests.releases import offers
from tests.releases.catalogue import RELEASES
from tests.releases.compare import breaks
from tests.releases.pages import figures_of
from tests.releases.schemas import operations

FIRST = RELEASES[0]
GONE = object()
MOVES = ("paths", "/api/v1/attempts/{id}/moves/")
ENTRY, BATCH, NEW = (("components", "schemas", name) for name in ("Entry", "Batch", "NewAttempt"))
REPLAY = ("paths", "/api/v1/attempts/{id}/replay/", "get")


def edited(document, path, value):
    key, *rest = path
    document = copy(document)
    if rest:
        document[key] = edited(document[key], rest, value)
    elif value is GONE:
        del document[key]
    else:
        document[key] = value
    return document


def api_report(path, value):
    schema = FIRST.read("openapi")
    return "\n".join(breaks(operations(schema), operations(edited(schema, path, value))))


def report(kind):
    released = FIRST.read("offers")[kind]
    return "\n".join(breaks(released, offers.offered(kind, released)))


@pytest.mark.parametrize(
    ("path", "value", "reported"),
    [
        (MOVES, GONE, "moves/ has gone"),
        ((*MOVES, "post"), GONE, "POST /api/v1/attempts/{id}/moves/ has gone"),
        ((*MOVES, "post", "responses", "409"), GONE, "409 has gone"),
        ((*MOVES, "post", "security"), [{"cookieAuth": []}], "credentials"),
        ((*ENTRY, "properties", "won"), GONE, ".entries > items > .won has gone"),
        ((*ENTRY, "properties", "rank", "type"), "string", "type was 'integer', and is 'string'"),
        ((*ENTRY, "properties", "rank", "nullable"), True, ".rank > never null has gone"),
        ((*ENTRY, "required"), ["rank"], "always"),
        ((*NEW, "properties", "seed"), GONE, ".seed has gone"),
        ((*NEW, "properties", "game", "enum"), ["summit"], ".game > (accepts)"),
        ((*BATCH, "required"), ["moves", "seq", "tab"], "(demands)"),
        ((*BATCH, "properties", "moves", "maxItems"), 100, "(at most) was 200"),
        ((*BATCH, "properties", "seq", "minimum"), 1, "(at least) was None"),
        ((*REPLAY, "parameters", 1), GONE, "query line has gone"),
        ((*REPLAY, "parameters", 1, "required"), True, "(demands)"),
        ((*REPLAY, "parameters", 1, "schema", "default"), "best", "default was 'played'"),
    ],
)
def test_a_break_in_the_api_is_reported(path, value, reported):
    assert reported in api_report(path, value)


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ((*ENTRY, "properties", "country"), {"type": "string"}),
        ((*BATCH, "properties", "tab"), {"type": "string"}),
        ((*BATCH, "required"), ["moves"]),
        ((*BATCH, "properties", "moves", "maxItems"), 400),
        ((*NEW, "properties", "game", "enum"), ["summit", "sunflower", "golf"]),
        ((*MOVES, "post", "responses", "401"), {}),
    ],
)
def test_an_addition_to_the_api_is_not(path, value):
    assert api_report(path, value) == ""


@pytest.mark.parametrize(
    ("flag", "options", "reported"),
    [
        ("--children", {"default": 2}, "worker > --concurrency has gone"),
        ("--concurrency", {"default": 4}, "default was '2', and is '4'"),
        ("--concurrency", {"default": 2, "required": True}, "worker > (demands)"),
        ("--concurrency", {"default": 2, "choices": [1, 2]}, "(accepts) was None"),
    ],
)
def test_a_changed_flag_is_reported(monkeypatch, flag, options, reported):
    worker = type(load_command_class(get_commands()["worker"], "worker"))
    monkeypatch.setattr(worker, "add_arguments", lambda _, to: to.add_argument(flag, **options))
    assert reported in report("commands")


def test_a_lost_command_is_reported(monkeypatch):
    monkeypatch.delitem(get_commands(), "audit")
    assert report("commands") == "audit has gone"


def test_a_setting_that_is_ignored_or_has_a_new_default_is_reported(monkeypatch):
    text = environment.text

    def careless(name, default=""):
        if name == "DAILY_SUMMIT_PROXIES":
            return default
        return text(name, "invite" if name == "DAILY_SUMMIT_SIGNUP" else default)

    monkeypatch.setattr(environment, "text", careless)
    lines = report("variables")
    assert "DAILY_SUMMIT_PROXIES > 127.0.0.1 was 'a change'" in lines
    assert "DAILY_SUMMIT_SIGNUP > open was 'the default'" in lines


def test_a_lost_page_or_cookie_is_reported(settings):
    settings.ROOT_URLCONF, settings.SESSION_COOKIE_NAME = "apps.pages.urls", "session"
    assert "/healthz has gone" in report("routes")
    assert "/archive/" not in report("routes")
    assert report("cookies") == "session was 'sessionid', and is 'session'"


def test_a_lost_task_or_queue_is_reported(monkeypatch):
    current_app.loader.import_default_modules()
    monkeypatch.delitem(current_app.tasks, "apps.reviews.tasks.analyse")
    monkeypatch.delitem(current_app.amqp.queues, "staff")
    assert report("celery").splitlines() == [
        "queues > staff has gone",
        "tasks > apps.reviews.tasks.analyse has gone",
    ]


@pytest.mark.parametrize(
    ("replacement", "is_break"),
    [
        (lambda game, phrase: (), True),
        (lambda seed, game: (), True),
        (lambda game, *, seed: (), True),
        (lambda game, seed, /: (), True),
        (lambda game, seed, packs: (), True),
        (52, True),
        (lambda game, seed="", packs=1, *, jokers=False: (), False),
    ],
)
def test_a_call_may_only_gain_optional_arguments(monkeypatch, replacement, is_break):
    monkeypatch.setattr(decks, "shuffled", replacement)
    assert ("apps.engine.decks.shuffled > call" in report("python")) == is_break


def test_a_lost_name_is_reported(monkeypatch):
    monkeypatch.delattr(Playthrough, "play_all")
    monkeypatch.delattr("apps.play.moves.make_moves")
    assert report("python").splitlines() == [
        "apps.engine.playthrough.Playthrough.play_all has gone",
        "apps.play.moves.make_moves has gone",
    ]


def test_another_shuffle_is_reported(monkeypatch):
    shuffled = decks.shuffled
    monkeypatch.setattr(decks, "shuffled", lambda game, seed: shuffled(game, seed.strip()))
    assert "summit >  Zoë 🏔  > deck was" in report("seeds")


def test_an_edited_migration_is_reported(monkeypatch, tmp_path):
    for folder in Path(apps.__file__).parent.glob("*/migrations"):
        shutil.copytree(folder, tmp_path / folder.parent.name / "migrations")
    monkeypatch.setattr(apps, "__file__", str(tmp_path / "__init__.py"))
    assert report("migrations") == ""
    with (tmp_path / "play/migrations/0001_initial.py").open("a") as file:
        file.write("\n")
    assert report("migrations").startswith("play/migrations/0001_initial.py was")


def test_a_changed_answer_is_reported():
    then = FIRST.read("answers")
    socket = ("stored", next(asked for asked in then["stored"] if "LISTEN" in asked))
    script = ("stored", "nobody OPEN /static/bundle/site.js")
    labels = ("monitoring", "metrics", "daily_summit_request_seconds", "labels", "(includes)")
    for path, value, reported in [
        ((*socket, "entries", 0, "won"), GONE, "won has gone"),
        ((*socket, "entries", 0, "rank"), 2, "rank was 1, and is 2"),
        ((*socket, "entries", 0, "rank"), True, "rank was 1, and is True"),
        ((*socket, "entries", 0), GONE, "entries was"),
        ((*socket, "version"), 0, "version was"),
        ((*script, "status"), 404, "status was 200"),
        (("games", "practice", "last", "legal"), GONE, "legal has gone"),
        (labels[:3], GONE, "daily_summit_request_seconds has gone"),
        (labels, ["le", "route"], "labels"),
    ]:
        (line,) = breaks(then, edited(then, path, value))
        assert reported in line
    assert breaks(then, edited(then, (*socket, "entries", 0, "country"), "NP")) == []
    assert breaks(then, edited(then, (*socket, "version"), 10**6)) == []


def test_a_page_is_read_by_its_headings():
    page = """
        <dl><dt>Won</dt><dd>3 <small>of 4</small></dd></dl>
        <table><thead><tr><th>Rank</th><th>Player</th></tr></thead>
        <tr><td>1</td><th><a href="/">Zo&euml;</a></th></tr><tr><td>2</td><td>ibex</td></tr></table>
    """
    assert figures_of(page) == {
        "Won": ["3 of 4"],
        "Rank: Rank": ["1", "2"],
        "Rank: Player": ["Zoë", "ibex"],
    }


def test_a_page_may_word_its_figures_anew_but_not_change_or_lose_them():
    def page(figures):
        return {"type": "text/html", "body": figures}

    then = {
        "Average": ["1,080.00", "–"],
        "Mon: Tue": ["1 9th", "8 no result"],
        "Month: Played": ["6"],
    }
    now = {"Average": ["1,080"], "Mon: Tue": ["1 9th", "8"]}
    assert breaks(page(then), page(now)) == []
    for change in (
        {"Average": ["1,081"]},
        {"Average": []},
        {"Mon: Tue": ["1", "8"]},
        {"Month: Played": ["7"]},
    ):
        assert len(breaks(page(then), page(now | change))) == 1
