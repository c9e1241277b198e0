from collections import Counter
from dataclasses import replace

import pytest

from apps.engine.cards import PACK, RANK_OF
from apps.engine.position import DRAW
from apps.engine.summit import Summit
from apps.solver.solution import Solution
from apps.solver.solve import solve
from apps.solver.summit.plan import Plan
from apps.solver.summit.simulated_players import fair_line, simple_win_rate
from benchmarks.solver.plain_python import memoised_par, single_pass_par
from tests.solver.positions import after, brute_force_summit, dealt, small_summit


def test_small_positions_agree_with_brute_force():
    decisions = Counter()
    for seed in range(100):
        position = small_summit(seed)
        solution = solve(position)
        assert (solution.par, solution.winnable) == brute_force_summit(position), seed
        assert after(position, solution.line).score == solution.par
        assert after(position, Plan(position).clearing_line(position)).won == solution.winnable
        decisions[solution.winnable] += 1
    assert min(decisions[True], decisions[False]) >= 20


def test_both_benchmark_baselines_find_par():
    for seed in range(40):
        position = replace(small_summit(seed), run=0, score=0)
        if not position.won:
            assert single_pass_par(position) == memoised_par(position) == solve(position).par


def test_par_may_leave_a_winnable_table_uncleared():
    position = dealt("summit", "open-0")
    plan = Plan(position)
    cleared = after(position, plan.clearing_line(position))
    assert cleared.won
    assert cleared.score < plan.par(position)
    assert not after(position, plan.best_line(position)).won


def test_a_deck_in_rank_order_has_countless_runs_and_is_still_solved():
    ranked = sorted(PACK, key=RANK_OF.get)
    position = Summit.deal(tuple(ranked))
    solution = solve(position)
    assert solution.winnable
    assert after(position, solution.line).score == solution.par


def test_one_run_of_every_card_gets_the_whole_bonus():
    chain = PACK[:36]
    columns = tuple(tuple(reversed(chain[start : start + 5])) for start in range(1, 36, 5))
    assert solve(Summit(columns, chain[0], PACK[36:])).par == 10 * 35 * 36 // 2 + 25 * 16


def test_finished_games():
    won = Summit(((),) * 7, "2C", ("3C", "4C"), run=3, score=110)
    stuck = Summit((("9C",), *((),) * 6), "2C", (), score=40)
    assert solve(won) == Solution(True, 110, [])
    assert solve(stuck) == Solution(False, 40, [])


@pytest.mark.parametrize("seen", [0, 3, 8])
def test_the_fair_player_cannot_depend_on_unseen_cards(seen):
    full = dealt("summit", "fair")
    position = replace(full, columns=tuple(column[1:] for column in full.columns))
    stock = position.stock
    other = replace(position, stock=(*stock[:seen], *reversed(stock[seen:])))

    def runs(line):
        return "".join(line).split(DRAW)

    ours, theirs = runs(fair_line(position)), runs(fair_line(other))
    assert ours[: seen + 1] == theirs[: seen + 1]
    assert ours != theirs


def test_the_fair_player_saves_cards_for_a_longer_run_that_it_can_count_on():
    columns = (("9C", "8C", "7C", "6C", "5C"), ("4C",), *((),) * 5)
    position = Summit(columns, "6D", ("3H", "3S"))
    assert position.legal() == ["1", DRAW]
    assert fair_line(position) == [DRAW, "2", *"11111"]


def test_the_simple_player_wins_only_what_can_be_won():
    assert simple_win_rate(dealt("summit", "open-5")) == 0
    assert 0 < simple_win_rate(dealt("summit", "open-3")) < 1
