"""Replies of the review route, for tests in which the solver is not what is tested."""

WHY = "⟦Drawing first keeps the 7-8-9 for a longer run.⟧"


def key_move(at, move, cost):
    return {"at": at, "move": move, "better": "d", "cost": cost, "why": WHY}


def summit_coach(attempt, *, luck=240.4, cost=410.4, forfeited=0.0, exact=False):
    """The first move has all the cost, and each draw an even share of the luck."""
    line = attempt.playthrough.line()
    moves = [
        {
            "move": move,
            "cost": 0 if at else cost,
            "luck": luck / line.count("d") if move == "d" else 0,
            "decision": True,
            "exact": exact or at > 1,
        }
        for at, move in enumerate(line)
    ]
    return {
        "expected": attempt.score - luck + cost + forfeited,
        "luck": luck,
        "mistakes": cost,
        "forfeited": forfeited,
        "accuracy": 87.5 if line else None,
        "exact": exact,
        "moves": moves,
        "key_moves": [key_move(0, line[0], cost)] if cost else [],
    }


def sunflower_coach(attempt, *key_moves):
    stages = [
        {"at": 0, "chance": 62.0, "error": 4.2},
        {"at": 1, "chance": 55.0, "error": 4.4},
        {"at": attempt.seq, "chance": 20.0, "error": 3.0},
    ]
    return {"expected": 62.0, "accuracy": None, "stages": stages, "key_moves": key_moves}


def reply(coach=None, **fields):
    """By default, that of a daily which is not sealed."""
    usual = {"state": "locked", "unlocks_at": "2027-03-16T01:00:00Z", "review": None}
    scores = {"par": 2915, "fair_score": 1500}
    return usual | scores | {"coach": coach, "coach_pending": False} | fields
