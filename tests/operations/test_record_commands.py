import json
import os
import pty
import subprocess
import sys
import termios
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from apps.engine.decks import shuffled
from apps.engine.records import replay_record
from tests.support.vectors import DATA, REPLAYS, WINS

MANAGE = [sys.executable, Path(__file__).parents[2] / "manage.py"]
RECORD = json.dumps({"game": "summit", "seed": "café", "moves": ["d"]}, ensure_ascii=False)


@pytest.fixture
def run(tmp_path):
    """These tests have no database, so a command that reached for one would fail them."""

    def run(command, data):
        (tmp_path / "in").write_bytes(data if isinstance(data, bytes) else data.encode())
        out, status = StringIO(), 0
        try:
            call_command(command, tmp_path / "in", stdout=out)
        except SystemExit as stop:
            status = stop.code
        return status, [json.loads(line) for line in out.getvalue().splitlines()]

    return run


def test_replay_answers_every_vector_from_standard_input():
    with (DATA / "replay.jsonl").open() as vectors:
        done = subprocess.run([*MANAGE, "replay", "-"], stdin=vectors, capture_output=True)
    assert (done.returncode, done.stderr) == (1, b"")
    for row, line in zip(REPLAYS, done.stdout.splitlines(), strict=True):
        assert json.loads(line).items() >= row["expect"].items()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_files_work_as_windows_saves_them(run, encoding, line_end):
    text = line_end.join(["", RECORD, "  ", "", RECORD, ""])
    assert run("replay", text.encode(encoding)) == (0, [replay_record(RECORD).position.view()] * 2)


def test_the_deck_wins_and_is_read_as_typed(run):
    typed = ", ".join(shuffled("summit", "café")).replace("T", "10").replace("H", "♥").lower()
    record = json.dumps({"game": "summit", "deck": typed, "seed": "other", "moves": ["d"]})
    assert run("replay", record) == run("replay", RECORD)


@pytest.mark.parametrize("command", ["replay", "solve", "review"])
@pytest.mark.parametrize(
    ("line", "error_at", "cause"),
    [
        (b"{", None, "one JSON object"),
        (b"[]", None, "one JSON object"),
        (b"[" * 50_000, None, "one JSON object"),
        (b" " + b"x" * 100_000, None, "at most 100,000"),
        (b'{"game": "golf", "seed": "a"}', None, '"game" must be'),
        (b'{"game": "summit"}', None, 'a "deck" or a "seed"'),
        (b'{"game": "summit", "seed": 7}', None, "in quotes"),
        (b'{"game": "summit", "deck": "AS"}', None, "Missing: AC"),
        (b'{"game": "summit", "seed": "a", "moves": "d"}', None, "must be a list"),
        (RECORD.encode("cp1252"), None, "UTF-8"),
        (b'{"game": "sunflower", "seed": "a", "moves": ["d", "3-5x1"]}', 1, "not a move"),
        (b'{"game": "summit", "seed": "a", "moves": ["u"]}', 0, "no move to undo"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_record_is_named_and_the_next_is_answered(
    run, monkeypatch, command, line, error_at, cause
):
    monkeypatch.setattr("apps.operations.management.commands.review.coach", lambda *_, **__: None)
    status, (bad, good) = run(command, line + b'\n{"game": "sunflower", "seed": "open-1"}')
    assert (status, bad["error_at"]) == (1, error_at)
    assert cause in bad["message"]
    assert "error_at" not in good


def test_a_missing_file_is_named():
    with pytest.raises(CommandError, match=r"Cannot read nowhere\.jsonl"):
        call_command("replay", "nowhere.jsonl")


def test_solve_continues_from_the_records_moves(run):
    fresh = {"game": "summit", "seed": "open-0"}
    status, (best, spoilt) = run(
        "solve", json.dumps(fresh) + "\n" + json.dumps(fresh | {"moves": ["d"] * 9})
    )
    assert (status, best["winnable"], best["par"]) == (0, True, 2120)
    line = json.dumps(fresh | {"moves": ["d"] * 9 + spoilt["line"]})
    assert replay_record(line).position.score == spoilt["par"] < 2120


def test_review_prints_the_hindsight_and_the_coach_of_the_moves_that_stand(run):
    record = {"game": "summit", "seed": WINS["summit"]["seed"], "moves": ["d", "u", *"d" * 16]}
    status, (review,) = run("review", json.dumps(record))
    coach = review["coach"]
    assert (status, review["score"], review["par"], len(review["reachable"])) == (0, 0, 2915, 17)
    assert [move["move"] for move in coach["moves"]] == ["d"] * 16
    parts = coach["expected"] + coach["luck"] - coach["mistakes"] - coach["forfeited"]
    assert parts == pytest.approx(0, abs=0.1)
    assert [move["why"][-1] for move in coach["key_moves"]] == ["."] * 3


@pytest.mark.parametrize(
    ("fields", "resigned"),
    [
        ({"ending": "resigned"}, True),
        ({"ending": "expired"}, False),
        ({"ending": ["resigned"]}, False),
        ({}, False),
        ({"ending": "resigned", "moves": WINS["summit"]["moves"]}, False),
    ],
)
def test_review_judges_resigning_only_if_the_record_says_so(run, monkeypatch, fields, resigned):
    monkeypatch.setattr(
        "apps.operations.management.commands.review.coach",
        lambda *_, resigned: {"key_moves": [], "resigned": resigned},
    )
    record = {"game": "summit", "seed": WINS["summit"]["seed"], **fields}
    assert run("review", json.dumps(record))[1][0]["coach"]["resigned"] is resigned


def test_solve_shows_progress_on_a_terminal():
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    done = subprocess.run(
        [*MANAGE, "solve", "-"], input=RECORD.encode(), stdout=subprocess.PIPE, stderr=terminal
    )
    assert b"100%" in os.read(screen, 10_000)
    assert json.loads(done.stdout)["par"] > 0
