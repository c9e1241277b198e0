import json
import random
from dataclasses import replace
from functools import cache
from itertools import permutations
from statistics import mean

import numpy as np
import pytest

from apps.engine.cards import PACK, SUITS
from apps.engine.position import COLUMNS, DRAW
from apps.engine.sunflower import Sunflower
from apps.games.sunflower_coach import COACH
from apps.solver.lines import positions_along
from apps.solver.solve import solve
from apps.solver.sunflower import coach as coach_module
from apps.solver.sunflower.advice import advise, plan_in_hand
from apps.solver.sunflower.coach import coach
from apps.solver.sunflower.disorder import disorder
from apps.solver.sunflower.expert import OPTIONS, Expert
from apps.solver.sunflower.layout import CARDS, FACE_DOWN, LOCATION, layout_of, moves_of, stock_of
from apps.solver.sunflower.mistakes import is_significant
from apps.solver.sunflower.reasons import reason_against, reason_for
from apps.solver.sunflower.search import COST, KIND, Tree, search
from apps.solver.sunflower.simulated_players import fair_score, simple_win_rate
from apps.solver.sunflower.unseen import masked
from tests.solver.positions import (
    after,
    brute_force_sunflower,
    dealt,
    jammed_sunflower,
    random_line,
    with_hidden_cards_shuffled,
)

DEAL, WON_DEAL = dealt("sunflower", "benchmark-2"), dealt("sunflower", "benchmark-1")
# It deals, though three moves would turn up a card.
HASTY = [DRAW, DRAW]


def table(*columns, stock=""):
    """A card in lower case is face down. Those left out are on the foundations."""
    piles = [column.split() for column in columns] + [[]] * (COLUMNS - len(columns))
    cards = [card.upper() for pile in [*piles, stock.split()] for card in pile]
    return Sunflower(
        tuple(tuple(card.upper() for card in pile) for pile in piles),
        tuple(sum(card.islower() for card in pile) for pile in piles),
        tuple(stock.split()),
        tuple(13 - sum(card[1] == suit for card in cards) for suit in SUITS),
        len(PACK) - len(cards),
    )


def followed(deal, line):
    """The line, and then each move that is advised."""
    line, positions = [*line], positions_along(deal, line)
    while actions := plan_in_hand(positions, line).actions:
        line += moves_of(positions[-1], actions[:1])
        positions.append(positions[-1].play(line[-1]))
        assert len(line) < 400
    return line


def with_unseen_cards_shuffled(deal, line, seed):
    """Another deal, on which the line shows the same cards."""
    end = after(deal, line)
    other = with_hidden_cards_shuffled(end, seed)
    piles = zip((*end.columns, end.stock), (*other.columns, other.stock), strict=True)
    swap = {old: new for pile in piles for old, new in zip(*pile, strict=True)}
    *columns, stock = (
        tuple(swap.get(card, card) for card in pile) for pile in (*deal.columns, deal.stock)
    )
    assert stock != deal.stock
    return replace(deal, columns=tuple(columns), stock=stock)


@cache
def hasty_coaching():
    return coach(DEAL, HASTY, resigned=False)


def test_dealing_in_haste_is_a_mistake_with_a_reason():
    coaching = hasty_coaching()
    (mistake,) = (key for key in coaching["key_moves"] if key["at"] == 0)
    assert mistake["move"] == DRAW
    assert mistake["better"] == advise(DEAL, [])["move"]
    assert mistake["better"] in mistake["good"]
    assert set(mistake["good"]) <= set(DEAL.legal()) - {DRAW}
    assert COACH.explain(mistake["reason"]) == (
        "Before dealing, you could turn up a card in column 1, in 3 moves."
    )
    assert [stage["at"] for stage in coaching["stages"]] == [0, 1, 2]
    assert coaching["expected"] == coaching["stages"][0]["chance"] == advise(DEAL, [])["expected"]
    assert json.loads(json.dumps(coaching)) == coaching


def test_cards_that_were_never_seen_change_nothing():
    other = with_unseen_cards_shuffled(DEAL, HASTY, seed=1)
    assert coach(other, HASTY, resigned=False) == hasty_coaching()
    assert advise(other, HASTY) == advise(DEAL, HASTY)


@pytest.mark.parametrize("thrifty_from", [coach_module.THRIFTY_FROM, 600_000])
def test_a_verdict_depends_neither_on_the_card_that_came_nor_on_later_moves(
    monkeypatch, thrifty_from
):
    monkeypatch.setattr(coach_module, "THRIFTY_FROM", thrifty_from)
    first = coach(DEAL, [DRAW], resigned=False)
    other = with_unseen_cards_shuffled(DEAL, [], seed=2)
    second = coach(other, [DRAW, *random_line(other.play(DRAW), 0, 4)], resigned=False)
    assert first["key_moves"] == [key for key in second["key_moves"] if key["at"] == 0] != []
    assert first["stages"][0] == second["stages"][0]
    assert first["stages"][1] != second["stages"][1]


def test_a_stages_chance_is_that_of_the_expert_on_real_deals():
    stage = hasty_coaching()["stages"][0]
    wins = mean(fair_score(with_hidden_cards_shuffled(DEAL, seed)) == 52 for seed in range(400))
    assert 3 < stage["error"] < 5
    assert abs(stage["chance"] - 100 * wins) < 3 * stage["error"]


def test_a_few_hidden_cards_are_tried_in_every_order():
    ends = (jammed_sunflower(seed, 3) for seed in range(60))
    chances = set()
    for end in (replace(end, face_down=(0,) * COLUMNS) for end in ends):
        wins = mean(
            fair_score(replace(end, stock=stock)) == 52 for stock in permutations(end.stock)
        )
        chances.add(wins)
        stages = coach(end, [], resigned=False)["stages"]
        assert stages == [{"at": 0, "chance": round(100 * wins, 1), "error": 0}]
    assert chances - {0, 1}


@pytest.mark.parametrize("seed", [23, 27])
def test_with_nothing_hidden_the_move_that_loses_is_blamed(seed):
    end = replace(jammed_sunflower(seed, 0), face_down=(0,) * COLUMNS)
    line = random_line(end, seed, 8)
    (mistake,) = coach(end, line, resigned=False)["key_moves"]
    before = after(end, line[: mistake["at"]])
    assert mistake["cost"] == 100
    assert brute_force_sunflower(before.play(mistake["move"]), 3_000) is False
    assert all(solve(before.play(move)).winnable for move in mistake["good"])
    assert mistake["better"] in mistake["good"]


def test_resigning_is_a_mistake_only_with_a_chance_left():
    open_game = table("QS KS", "kh QH", stock="KD")
    assert coach(open_game, [], resigned=False)["key_moves"] == []
    (mistake,) = coach(open_game, [], resigned=True)["key_moves"]
    assert (mistake["at"], mistake["move"], mistake["cost"]) == (0, None, 100)
    assert mistake["good"] == open_game.legal()

    lost = jammed_sunflower(0, 0)
    assert brute_force_sunflower(lost, 1_000) is False
    assert coach(lost, [], resigned=True)["key_moves"] == []


def test_a_won_game_ends_at_certainty():
    start = table("KS QS")
    coaching = coach(start, ["1-f", "1-f"], resigned=False)
    assert coaching["stages"][-1] == {"at": 2, "chance": 100, "error": 0}
    assert advise(start, ["1-f", "1-f"]) == {"move": None, "reason": None, "expected": 100}


def test_moves_that_can_be_taken_back_are_not_sampled(monkeypatch):
    played, scores = [], Expert.scores
    monkeypatch.setattr(Expert, "scores", lambda *args: played.append(1) or scores(*args))
    start, counts = table("KS QS", "kh QH", stock="KD QD JD JS JH"), []
    for line in ([], ["1-3", "3-1"] * 1_000):
        played.clear()
        assert coach(start, line, resigned=False)["key_moves"] == []
        counts.append(len(played))
    assert counts == [1, 1]


@pytest.mark.parametrize(
    ("ahead", "behind", "comparisons", "expected"),
    [
        (0, 0, 1, False),
        (4, 0, 1, False),  # 1 in 16.
        (5, 0, 1, True),  # 1 in 32.
        (5, 0, 2, False),
        (40, 25, 1, True),  # 4.1%.
        (40, 25, 10, False),
        (0, 30, 1, False),
    ],
)
def test_a_lead_must_beat_chance_for_all_the_moves_compared(ahead, behind, comparisons, expected):
    assert is_significant(ahead, behind, comparisons) is expected


def test_a_lead_within_the_sampling_error_is_no_mistake(monkeypatch):
    monkeypatch.setattr("apps.solver.sunflower.mistakes.SIGNIFICANCE", 1e-30)
    assert coach(DEAL, [DRAW], resigned=False)["key_moves"] == []


@pytest.mark.parametrize("seed", range(12))
def test_advice_never_leads_round_in_circles(seed):
    deal = dealt("sunflower", f"open-{seed}")
    start = random_line(deal, seed, seed * 2)
    positions = positions_along(deal, followed(deal, start))[len(start) :]
    assert len(set(positions)) == len(positions)


def test_the_fair_score_is_what_following_the_advice_scores():
    deals = [dealt("sunflower", f"open-{seed}") for seed in range(12)]
    scores = [after(deal, followed(deal, [])).score for deal in deals]
    assert scores == [fair_score(deal) for deal in deals]
    assert min(scores) < max(scores) == 52


def test_advice_is_the_plans_next_move_and_names_no_hidden_card():
    line = followed(WON_DEAL, [])
    for at in random.Random(0).sample(range(line.index(DRAW, 20)), 4):
        advice = advise(WON_DEAL, line[:at])
        assert advice["move"] == line[at]
        assert advice == advise(with_unseen_cards_shuffled(WON_DEAL, line[:at], at), line[:at])
        shown = {card for column in after(WON_DEAL, line[:at]).view()["columns"] for card in column}
        assert set(advice["reason"].get("cards", [])) <= shown


def test_a_search_keeps_a_true_count_of_disorder():
    above = np.empty(LOCATION + 1, np.uint8)
    for position in positions_along(WON_DEAL, followed(WON_DEAL, []))[:60:6]:
        root = layout_of(masked(position))
        unseen = sum(1 << card for card in range(CARDS) if root[card] >= FACE_DOWN)
        tree = Tree.from_root(root, 300)
        count = search(tree, stock_of(position), OPTIONS)[1]
        for node in np.flatnonzero(tree.nodes[:count, KIND] <= OPTIONS.expand_up_to):
            whole = disorder(tree.layouts[node], OPTIONS.weights, unseen, above)
            assert tree.nodes[node, COST] == whole


def test_deals_keep_the_simple_win_rates_that_set_their_difficulty():
    rates = [simple_win_rate(dealt("sunflower", f"benchmark-{seed}")) for seed in range(5)]
    assert rates == [0, 0.14, 0.21, 0.86, 0.45]


# Reasons are read from the moves alone, so these tables need not hold a whole pack.
TABLE = replace(
    table("2c 8H", "9H", "KD 9S", "3D 8C", "JC AS", "4S TD", stock="5C"), foundations=(0, 0, 0, 0)
)


@pytest.mark.parametrize(
    ("plan", "sentence"),
    [
        ("1-2", "It turns up a card in column 1."),
        ("2-6", "It empties column 2, which can then take any card."),
        ("5-f", "No card needs the ace of spades to land on, so nothing is lost."),
        ("4-2", "It takes the 8 of clubs off the 3 of diamonds, which is lower."),
        ("3-6", "It puts the 9 of spades in sequence, on the 10 of diamonds."),
        ("3-7 1-7", "It starts a way to turn up a card in column 1, in 2 moves."),
        ("3-7 2-6", "It starts a way to empty column 2, in 2 moves."),
        ("3-7 5-f", "It starts a way to score the ace of spades, in 2 moves."),
        ("3-7 4-2", "It starts a way to take the 8 of clubs off the 3 of diamonds, in 2 moves."),
        ("5-7 3-6", "It starts a way to put the 9 of spades on the 10 of diamonds, in 2 moves."),
        ("3-7 d", "Moving the 9 of spades leaves a better table for the cards to come."),
        ("d", "No move in sight leaves the table in better order, so it is time to deal."),
    ],
)
def test_a_hint_says_what_its_plan_achieves_first(plan, sentence):
    assert COACH.explain(reason_for(TABLE, plan.split())) == sentence


@pytest.mark.parametrize(
    ("plan", "played", "sentence"),
    [
        ("5-f 1-2", "d", "Before dealing, you could turn up a card in column 1, in 2 moves."),
        ("2-6 d", "d", "Before dealing, you could empty column 2, in 1 move."),
        ("5-f d", "d", "Before dealing, you could score the ace of spades, in 1 move."),
        (
            "4-2 d",
            "d",
            "Before dealing, you could take the 8 of clubs off the 3 of diamonds, in 1 move.",
        ),
        (
            "3-6 d",
            "d",
            "Before dealing, you could put the 9 of spades on the 10 of diamonds, in 1 move.",
        ),
        ("1-2", "4-2 d", "It keeps the 9 of hearts free for the 8 of hearts to land on."),
        ("1-2", "3-7 d", "It keeps column 7 empty."),
        ("1-7", "3-7 d", "An empty column does more for the 8 of hearts than for the 9 of spades."),
        (
            "d",
            "5-f d",
            "It keeps the ace of spades on the table, where a lower card can land on it.",
        ),
        ("d", "3-7 d", "The table is better left as it is for the next row."),
        (
            "2-6 5-f",
            "4-3 2-6",
            "It starts a way to score the ace of spades, in 2 moves.",
        ),
        ("5-f 1-2", "", "It starts a way to turn up a card in column 1, in 2 moves."),
    ],
)
def test_a_mistake_says_what_the_better_plan_had(plan, played, sentence):
    assert COACH.explain(reason_against(TABLE, plan.split(), played.split())) == sentence


def test_scoring_a_card_that_may_be_needed_is_explained_by_what_it_uncovers():
    start = table("KH QS", "KS", "9H TH JH QH")
    sentence = "It scores the queen of spades, and uncovers the king of hearts."
    assert COACH.explain(reason_for(start, ["1-f"])) == sentence


def test_reasons_for_joining_winning_and_having_no_choice():
    start = table("KS JS", "KH QS", stock="KD")
    joins = "It joins the jack of spades to the queen of spades, so that they can move as one."
    assert COACH.explain(reason_for(start, ["1-2"])) == joins
    wins = reason_against(table("KS QS"), ["1-f", "1-f"], [])
    assert COACH.explain(wins) == "It leads to a win in 2 moves, with no luck needed."
    stuck = replace(
        table("KS", "KH", "KD", "KC", "9S", "9H", "9D", stock="2C"), foundations=(0,) * 4
    )
    assert COACH.explain(reason_for(stuck, [DRAW])) == "No card can move, so it is time to deal."
