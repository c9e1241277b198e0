"""What is true, worked out from the attempts alone, without the standings' tables or code."""

from typing import Any
from uuid import UUID

from tests.stack.rig.players import Ledger
from tests.stack.rig.sites import Site

Line = tuple[int, str, int]


def check_stored(site: Site, ledger: Ledger) -> None:
    """Every confirmed move is stored exactly once, and nothing else is."""
    rows = site.query("SELECT id, log, score FROM play_attempt")
    stored = {str(UUID(str(id))): (log.split(), score) for id, log, score in rows}
    assert ledger.confirmed
    for id, moves in ledger.confirmed.items():
        assert stored[id] == (moves, ledger.scores[id])
    site.run("daily-summit", "audit")


def true_board(site: Site, challenge_id: str) -> list[Line]:
    """Of a Summit challenge."""
    rows = site.query(
        "SELECT username, score FROM play_attempt JOIN accounts_user u ON u.id = user_id "
        f"WHERE challenge_id = '{UUID(challenge_id).hex}' AND mode = 'ranked' AND seq > 0 "
        "AND ended_at IS NOT NULL ORDER BY score DESC, ended_at, play_attempt.id"
    )
    scores = [score for _, score in rows]
    return [(scores.index(score) + 1, name, score) for name, score in rows]


def lines_of(board: dict[str, Any]) -> list[Line]:
    return [(entry["rank"], entry["player"], entry["score"]) for entry in board["entries"]]


def shows(board: dict[str, Any], truth: list[Line]) -> bool:
    return board.get("total") == len(truth) and lines_of(board) == truth[:50]
