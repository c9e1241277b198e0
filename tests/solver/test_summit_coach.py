from dataclasses import replace
from functools import cache
from statistics import fmean

import pytest

from apps.engine.position import DRAW
from apps.engine.summit import Summit
from apps.games.summit_coach import COACH
from apps.solver.summit import forecast
from apps.solver.summit.coach import accuracy, advise, coach
from apps.solver.summit.evidence import evidence
from apps.solver.summit.forecast import Forecast
from apps.solver.summit.plan import Plan
from apps.solver.summit.simulated_players import fair_line
from tests.solver.positions import after, dealt, random_line, small_summit
from tests.support.vectors import rows

# Scores are rounded to a quarter of a point at each draw.
ROUNDING = 0.75


def table(*columns, open, stock):
    columns = [tuple(column.split()) for column in columns]
    return Summit((*columns, *((),) * (7 - len(columns))), open, tuple(stock.split()))


def low_deal(seed):
    """A whole stock, so that its first draws are estimated, under columns of three."""
    deal = dealt("summit", seed)
    return replace(deal, columns=tuple(column[2:] for column in deal.columns))


@cache
def brute_force_ahead(position):
    return max((brute_force_move(position, move) for move in position.legal()), default=0)


def brute_force_move(position, move):
    """Knows nothing but the engine, and draws each card of the stock in turn."""
    stock = sorted(position.stock)
    firsts = range(len(stock)) if move == DRAW else [0]
    orders = [(*stock[at : at + 1], *stock[:at], *stock[at + 1 :]) for at in firsts]
    thens = [replace(position, stock=order, score=0).play(move) for order in orders]
    return fmean(then.score + brute_force_ahead(replace(then, score=0)) for then in thens)


@pytest.mark.parametrize("seed", range(24))
def test_expected_scores_agree_with_brute_force(seed):
    deal = small_summit(seed)
    deal = replace(deal, stock=deal.stock[:5])
    position = after(deal, random_line(deal, seed, seed % 4))
    assert Forecast(deal).expected_by_move(position) == {
        move: pytest.approx(position.score + brute_force_move(position, move), abs=ROUNDING)
        for move in position.legal()
    }


def test_late_positions_agree_with_the_independent_search():
    late = [row for row in rows("coach.jsonl") if row["moves"].count(DRAW) >= 9]
    assert len(late) > 50
    for row in late:
        position = after(dealt("summit", row["seed"]), row["moves"])
        given = Forecast(position).expected_by_move(position)
        assert given == pytest.approx(row["expect"]["expected"], abs=ROUNDING), row["seed"]


def test_opening_estimates_are_near_the_independent_search():
    errors = []
    for row in rows("coach-opening.jsonl"):
        position = after(dealt("summit", row["seed"]), row["moves"])
        given, true = Forecast(position).expected_by_move(position), row["expect"]["expected"]
        assert max(given.values()) == pytest.approx(max(true.values()), rel=0.08)
        gap = max(given.values()) - max(true.values())
        errors += [abs(given[move] - true[move] - gap) for move in true]
    assert fmean(errors) <= 35


@pytest.mark.parametrize(("seed", "length"), [("a", 0), ("a", 9), ("a", 99), ("b", 99)])
def test_the_parts_add_up_to_the_score(seed, length):
    deal = low_deal(seed)
    line = random_line(deal, seed, length)
    said, end = coach(deal, line), after(deal, line)
    assert said["expected"] + said["luck"] - said["mistakes"] - said["forfeited"] == end.score
    assert (said["forfeited"] > 0) == (end.status == "playing")
    assert [move["move"] for move in said["moves"]] == line
    assert all(move["luck"] == 0 for move in said["moves"] if move["move"] != DRAW)
    assert all((move["better"] is None) == (move["cost"] == 0) for move in said["moves"])


def test_the_first_draws_are_marked_as_estimates():
    said = coach(low_deal("a"), [DRAW] * 16)
    marks = [move["exact"] for move in said["moves"]]
    assert marks == sorted(marks)
    assert (said["exact"], marks[0], marks[9]) == (False, False, True)


def test_the_exact_pass_keeps_within_its_memory(monkeypatch):
    monkeypatch.setattr(forecast, "MOST_BYTES", 100_000)
    deal = low_deal("little memory")
    assert not Forecast(deal).is_exact(after(deal, [DRAW] * 12))


@pytest.mark.parametrize("draws", [0, 2, 5, 7, 11])
def test_the_order_of_unseen_cards_changes_nothing(draws):
    deal = low_deal("a")
    twin = replace(deal, stock=(*deal.stock[:draws], *reversed(deal.stock[draws:])))
    whole = random_line(deal, "twins", 99)
    line = whole[: [at for at, move in enumerate(whole) if move == DRAW][draws]]
    assert coach(deal, line) == coach(twin, line)
    assert advise(deal, line) == advise(twin, line)
    ours, theirs = (coach(each, [*line, DRAW])["moves"][-1] for each in (deal, twin))
    assert twin.stock[draws] != deal.stock[draws]
    assert ours | {"luck": 0} == theirs | {"luck": 0}


def test_the_luck_of_an_exact_draw_averages_nothing():
    deal = table("9C 8C 7C", "4C 5D", "QC JD", open="KD", stock="3H 6S 6H TD AS")
    stock = deal.stock
    orders = [replace(deal, stock=(*stock[at:], *stock[:at])) for at in range(len(stock))]
    lucks = [coach(order, [DRAW])["luck"] for order in orders]
    assert max(lucks) > 1
    assert fmean(lucks) == pytest.approx(0, abs=0.25)


def test_the_expert_bot_plays_the_advice_and_makes_no_mistake():
    deal = low_deal("a")
    line = fair_line(deal)
    assert [advise(deal, line[:at])["move"] for at in range(len(line) + 1)] == [*line, None]
    said = coach(deal, line)
    assert (said["mistakes"], said["accuracy"], said["key_moves"]) == (0, 100, [])


def test_only_real_decisions_are_rated():
    deal = table("9C", open="2D", stock="4H 5H")
    assert coach(deal, [DRAW, DRAW])["accuracy"] is None
    assert accuracy([0, 40]) == 75


def test_a_mistake_says_what_was_better_and_why():
    deal = table("9C 8C 7C 6C 5C", "4C", "KC", open="6D", stock="3H 3S")
    [key] = coach(deal, ["1"])["key_moves"]
    assert (key["at"], key["move"], key["better"], key["good"]) == (0, "1", DRAW, [DRAW])
    assert COACH.explain(key["reason"]) == "Drawing first keeps the 4-5-6-7-8-9 for a longer run."


def test_every_reason_names_only_cards_that_were_in_sight():
    deal, codes = low_deal("a"), set()
    in_sight = {card for column in deal.columns for card in column}
    for seed in range(30):
        line = random_line(deal, seed, 99)
        keys = coach(deal, line)["key_moves"]
        for reason in [advise(deal, line[: seed % 12])["reason"], *(k["reason"] for k in keys)]:
            assert set(reason.get("cards", [])) <= in_sight
            assert COACH.explain(reason).endswith(".")
            codes.add(reason["code"])
    assert len(codes) >= 7


def test_a_scout_leaves_evidence_and_the_expert_bot_does_not():
    deals = [low_deal(f"scouted-{number}") for number in range(10)]
    scouted = [evidence(deal, Plan(deal).best_line(deal)) for deal in deals]
    honest = [evidence(deal, fair_line(deal)) for deal in deals]
    assert sum(game["weight"] for game in scouted) >= COACH.scouting.flagged_from
    assert sum(game["weight"] for game in honest) < 0
    telling = [move for game in scouted for move in game["moves"]]
    assert telling
    assert all(move["cost"] > 0 and move["gain"] > 0 for move in telling)
    assert not any(game["moves"] for game in honest)


@pytest.mark.parametrize(
    ("cards", "run"),
    [("TH", "10♥"), ("9C TH", "9-10"), ("9C TH JH QD KS AS 2C 3C", "9-10-J-Q… (8 cards)")],
)
def test_a_run_of_any_length_reads_well(cards, run):
    sentence = COACH.explain({"code": "clears", "cards": cards.split()})
    assert sentence == f"Playing {run} clears the table."


def test_a_few_points_do_not_explain_a_large_cost():
    deal = table("8C 7C 6C 5C QD", "9C", open="KD", stock="4H")
    [key] = coach(deal, [DRAW])["key_moves"]
    assert key["cost"] > 100
    assert COACH.explain(key["reason"]) == "It leaves the 5-6-7-8-9 ready for a later run."


def test_points_are_written_as_elsewhere():
    sentence = COACH.explain({"code": "goes_on", "cards": ["9C", "TH"], "count": 2_760})
    assert sentence == "The run goes on with 9-10, for 2,760 more points."
