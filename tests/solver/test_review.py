import json

import pytest

from apps.engine.decks import shuffled
from apps.engine.playthrough import MAX_LOG
from apps.solver.lines import positions_along
from apps.solver.review import review
from apps.solver.solution import Solution
from apps.solver.solve import solve
from apps.solver.sunflower import review as reviewing
from tests.solver.positions import after, brute_force_sunflower, dealt, random_line


def reviewed(game, seed, line):
    found = review(game, shuffled(game, seed), line)
    assert json.loads(json.dumps(found)) == found
    assert found["score"] == after(dealt(game, seed), line).score
    return found


def test_summit_review_of_careless_play():
    deal = dealt("summit", "open-1")
    line = random_line(deal, 0, 99)
    positions = positions_along(deal, line)
    found = reviewed("summit", "open-1", line)

    reachable = found["reachable"]
    assert (found["par"], found["winnable"]) == (2915, True)
    assert after(deal, found["best_line"]).score == reachable[0] == 2915
    assert reachable[-1] == found["score"] < found["fair_score"] <= 2915
    assert reachable[3::4] == [solve(position).par for position in positions[3::4]]

    drops = [reachable[at] - reachable[at + 1] for at in range(len(line))]
    assert [slip["cost"] for slip in found["costliest"]] == sorted(drops, reverse=True)[:3]
    for slip in found["costliest"]:
        at = slip["at"]
        assert (slip["move"], slip["cost"]) == (line[at], drops[at])
        assert solve(positions[at].play(slip["better"])).par == reachable[at]


def test_summit_review_of_perfect_play():
    line = solve(dealt("summit", "open-5")).line
    found = reviewed("summit", "open-5", line)
    assert (found["costliest"], found["winnable"]) == ([], False)
    assert found["reachable"] == [1900] * (len(line) + 1)


def test_sunflower_review_names_the_losing_move():
    deal = dealt("sunflower", "open-2")
    line = ["d"] * 4 + random_line(after(deal, ["d"] * 4), 0, 10)
    found = reviewed("sunflower", "open-2", line)

    at = found["last_winnable"]
    assert found["losing_move"] == {"at": at, "move": line[at], "better": found["rescue"][0]}
    assert after(deal, [*line[:at], *found["rescue"]]).won
    assert after(deal, found["best_line"]).won
    assert brute_force_sunflower(after(deal, line[: at + 1]), most=20_000) is False


@pytest.mark.parametrize("played", [0, 30, None])
def test_sunflower_review_of_a_game_never_lost(played):
    deal = dealt("sunflower", "open-3")
    line = solve(deal).line[:played]
    found = reviewed("sunflower", "open-3", line)
    assert found["winnable"]
    assert (found["last_winnable"], found["losing_move"]) == (len(line), None)
    assert after(deal, line + found["rescue"]).won


def test_sunflower_review_of_a_deal_that_cannot_be_won():
    assert brute_force_sunflower(dealt("sunflower", "lost-531"), most=50_000) is False
    assert reviewed("sunflower", "lost-531", ["d"]) == {
        "score": 0,
        "winnable": False,
        "last_winnable": None,
        "losing_move": None,
        "best_line": [],
        "rescue": [],
    }


def test_no_move_is_blamed_without_proof(monkeypatch):
    decide = reviewing.decide

    def never_proves_a_loss(*args):
        decision = decide(*args)
        return decision._replace(winnable=decision.winnable or None)

    monkeypatch.setattr(reviewing, "decide", never_proves_a_loss)
    found = reviewed("sunflower", "open-2", ["d"] * 4)
    assert found["last_winnable"] < 4
    assert found["losing_move"] is None


def test_a_player_can_win_a_deal_that_the_solver_left_undecided(monkeypatch):
    deal = dealt("sunflower", "open-3")
    line = solve(deal).line
    positions = positions_along(deal, line)
    at, there, back = next(
        (at, there, back)
        for at, position in enumerate(positions)
        for there in position.legal()
        for back in position.play(there).legal()
        if after(position, [there, back]) == position
    )
    monkeypatch.setattr(
        reviewing,
        "solve_within",
        lambda position: Solution(None, None, []) if position == deal else solve(position),
    )
    found = reviewed("sunflower", "open-3", [*line[:at], there, back, *line[at:]])
    assert (found["winnable"], found["best_line"]) == (True, line)


def test_the_longest_game_is_reviewed_within_a_bounded_number_of_nodes(monkeypatch):
    decide, decisions = reviewing.decide, []
    monkeypatch.setattr(
        reviewing, "decide", lambda *args: decisions.append(decide(*args)) or decisions[-1]
    )
    deal = dealt("sunflower", "open-0")
    line = random_line(deal, 0, MAX_LOG)
    assert len(line) == MAX_LOG
    found = reviewed("sunflower", "open-0", line)
    assert after(deal, [*line[: found["last_winnable"]], *found["rescue"]]).won
    assert len(decisions) <= 40
