"""Results from an independent implementation of the rules."""

import json
from pathlib import Path

DATA = Path(__file__).parent.parent / "data"


def rows(name):
    return [json.loads(line) for line in (DATA / name).read_text().splitlines()]


REPLAYS = rows("replay.jsonl")

# For each game, a record with a `seed` and the `moves` that win it.
WINS = {
    game: next(
        row
        for row in REPLAYS
        if row["game"] == game and "seed" in row and row["expect"].get("status") == "won"
    )
    for game in ("summit", "sunflower")
}

# A Summit seed whose board cannot be cleared.
LOST = next(
    row["seed"]
    for row in rows("solve.jsonl")
    if row["game"] == "summit" and "seed" in row and row["expect"]["winnable"] is False
)
