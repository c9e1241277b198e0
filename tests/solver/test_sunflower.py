from collections import Counter

import numpy as np
import pytest

from apps.engine.position import DRAW
from apps.engine.sunflower import Sunflower
from apps.solver.lines import positions_along
from apps.solver.solution import Solution
from apps.solver.solve import solve
from apps.solver.sunflower.actions import (
    DEAL_ROW,
    MOST_ACTIONS,
    REVERSIBLE,
    list_actions,
    take_action,
)
from apps.solver.sunflower.decide import decide, solve_within
from apps.solver.sunflower.layout import layout_of, moves_of, stock_of
from apps.solver.sunflower.search import EXHAUSTED, KIND, WON, SearchOptions, Tree, search
from apps.solver.sunflower.shorten import shorten
from apps.solver.sunflower.simulated_players import SEARCH_OPTIONS, WEIGHTS, fair_score
from tests.solver.positions import (
    after,
    brute_force_sunflower,
    dealt,
    jammed_sunflower,
    random_line,
    small_sunflower,
    with_hidden_cards_shuffled,
)


def actions_from(position):
    actions = np.empty(MOST_ACTIONS, np.int64)
    return actions[: list_actions(layout_of(position), actions, False)].tolist()


@pytest.mark.parametrize("seed", range(4))
def test_actions_are_exactly_the_engines_moves(seed):
    deal = dealt("sunflower", f"actions-{seed}")
    for line in (solve(deal).line, random_line(deal, seed, 40)):
        for position in positions_along(deal, line):
            reached = set()
            for action in actions_from(position):
                layout = layout_of(position)
                kind = take_action(layout, action, stock_of(position))
                then = after(position, moves_of(position, [action]))
                assert layout.tobytes() == layout_of(then).tobytes()
                if kind == REVERSIBLE:
                    assert position in map(then.play, then.legal())
                reached.add(layout.tobytes())
            assert reached == {
                layout_of(position.play(move)).tobytes() for move in position.legal()
            }


def decisions_shared_with_brute_force(positions):
    decisions = Counter()
    for position in positions:
        if (truth := brute_force_sunflower(position, most=600)) is not None:
            solution = solve(position)
            assert solution.winnable is truth, position
            assert after(position, solution.line).won is truth
            decisions[truth] += 1
    return decisions


@pytest.mark.parametrize(("stock_size", "table_size"), [(0, 18), (3, 14), (10, 11), (17, 7)])
def test_wins_agree_with_brute_force(stock_size, table_size):
    positions = (small_sunflower(seed, stock_size, table_size) for seed in range(30))
    assert decisions_shared_with_brute_force(positions)[True] >= 10


@pytest.mark.parametrize(("stock_size", "at_least"), [(0, 20), (3, 15), (10, 3)])
def test_losses_agree_with_brute_force(stock_size, at_least):
    positions = (jammed_sunflower(seed, stock_size) for seed in range(40))
    assert decisions_shared_with_brute_force(positions)[False] >= at_least


@pytest.mark.parametrize("stock_size", [0, 3, 10])
def test_sending_safe_cards_to_a_foundation_never_changes_a_decision(stock_size):
    def outcome(position, prune):
        tree = Tree.from_root(layout_of(position), 5_000)
        return search(tree, stock_of(position), SearchOptions(WEIGHTS, prune=prune))[0]

    positions = (jammed_sunflower(seed, stock_size) for seed in range(120))
    pairs = Counter((outcome(position, True), outcome(position, False)) for position in positions)
    assert pairs[WON, EXHAUSTED] == pairs[EXHAUSTED, WON] == 0
    assert min(pairs[WON, WON], pairs[EXHAUSTED, EXHAUSTED]) >= 3


def test_it_matters_which_column_is_empty_until_the_last_deal():
    def with_gap_at(index):
        columns = [("KC",), ("KD",), ("KH",), ("KS",), ("QC",), ("QD",)]
        columns.insert(index, ())
        return Sunflower(tuple(columns), (0,) * 7, ("QH", "QS", "JC"), (10, 11, 11, 11), 43)

    layouts = [layout_of(with_gap_at(index)).tobytes() for index in range(7)]
    assert len(set(layouts[:4])) == 4
    assert len(set(layouts[3:])) == 1


def test_running_out_of_nodes_is_undecided_and_never_a_loss():
    position = dealt("sunflower", "open-0")
    assert solve_within(position, budget=40) == Solution(None, None, [])
    assert decide(layout_of(position), stock_of(position), 40).nodes == 40


def test_a_won_game_needs_no_moves():
    won = Sunflower(((),) * 7, (0,) * 7, (), (13,) * 4, 52)
    assert solve(won) == Solution(True, None, [])


def test_lines_are_short_and_never_revisit_a_position():
    for seed in range(20):
        position = dealt("sunflower", f"open-{seed}")
        line = solve(position).line
        assert len(line) <= 120
        assert len(set(positions_along(position, line))) == len(line) + 1


def test_shortening_removes_needless_moves():
    position = Sunflower((("KC", "QC"), ("KD",), *((),) * 5), (0,) * 7, (), (11, 12, 13, 13), 49)
    actions, now = [], position
    for move in ("1-2", "2-3", "3-1", "1-f", "1-f", "2-f"):
        actions += [action for action in actions_from(now) if moves_of(now, [action]) == [move]]
        now = now.play(move)
    assert len(actions) == 6
    shorter = shorten(layout_of(position), stock_of(position), actions)
    assert moves_of(position, shorter) == ["1-f", "1-f", "2-f"]


def test_the_players_choices_cannot_depend_on_hidden_cards():
    def choices(position):
        tree = Tree.from_root(layout_of(position), 300)
        nodes = tree.nodes[: search(tree, stock_of(position), SEARCH_OPTIONS)[1], :-1]
        return nodes[nodes[:, KIND] != DEAL_ROW].tolist()

    deal = dealt("sunflower", "open-1")
    line = solve(deal).line
    assert line.count(DRAW) == 4
    for seed, position in enumerate(positions_along(deal, line)):
        assert choices(position) == choices(with_hidden_cards_shuffled(position, seed))


def test_the_fair_player_wins_most_deals_but_not_all():
    scores = [fair_score(dealt("sunflower", f"open-{seed}")) for seed in range(40)]
    assert 20 <= scores.count(52) < 40
