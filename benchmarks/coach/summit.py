"""Simulated players on seeded Summit deals: their luck, their evidence, and what reviews cost."""

from pathlib import Path
from random import Random
from statistics import mean, stdev
from tempfile import TemporaryDirectory
from typing import NamedTuple

from apps.engine.decks import Deck
from apps.engine.position import Move
from apps.engine.summit import Summit
from apps.solver.lines import positions_along
from apps.solver.solve import warm_up
from apps.solver.studies import kept_in
from apps.solver.summit.coach import coach
from apps.solver.summit.evidence import evidence
from apps.solver.summit.flagging import DAILIES, FLAGGED_FROM
from apps.solver.summit.plan import Plan
from apps.solver.summit.review import review
from apps.solver.summit.simulated_players import fair_score
from benchmarks.coach.summit_players import HONEST, SCOUTS, old_expert
from benchmarks.solver.measures import decks, peak_memory, print_table, timed

MOST_TIMES_THE_CPU, MOST_SHARE_OF_THE_CPU_AGAIN, MOST_MEGABYTES = 4, 0.1, 500
MOST_LUCK, LEAST_SCOUTS_FLAGGED, MOST_HONEST_FLAGGED = 0.03, 0.9, 0.01
WEEKS = 20_000  # Random choices of DAILIES deals.


class Played(NamedTuple):
    score: int
    luck: float
    accuracy: float
    weight: float


class Costs(NamedTuple):
    old: float
    hindsight: float  # The part of it that is left if the fair score is known.
    first: float
    again: float


def run(games: int) -> bool:
    warm_up()
    costs, played = list[Costs](), {name: list[Played]() for name in HONEST | SCOUTS}
    for number, deck in enumerate(decks(Summit.game, games)):
        deal, rng = Summit.deal(deck), Random(number)
        costs.append(_costs(deck))
        for name, player in (HONEST | SCOUTS).items():
            played[name].append(_played(deal, player(deal, rng)))
    return all([_report_players(played), _report_costs(costs)])


def _played(deal: Summit, line: list[Move]) -> Played:
    coaching, score = coach(deal, line), positions_along(deal, line)[-1].score
    accuracy = 100 if coaching["accuracy"] is None else coaching["accuracy"]
    return Played(score, coaching["luck"], accuracy, evidence(deal, line)["weight"])


def _costs(deck: Deck) -> Costs:
    """Release 1's review was its fair player's game and one search that knows the order."""
    deal = Summit.deal(deck)
    line, old = timed(old_expert, deal, Random())
    hindsight = timed(Plan, deal)[1]
    with TemporaryDirectory() as folder, kept_in(Path(folder)):
        first = timed(lambda: (review(deal, line, fair_score(deal)), coach(deal, line)))[1]
        again = timed(lambda: (review(deal, line, 0), coach(deal, line)))[1]
    return Costs(old + hindsight, hindsight, first, again)


def _report_players(played: dict[str, list[Played]]) -> bool:
    table = [("player", "mean score", "accuracy", "mean luck", "flagged")]
    flagged, lucks_hold = {}, True
    for name, games in played.items():
        rng, weights = Random(0), [game.weight for game in games]
        weeks = (rng.sample(weights, DAILIES) for _ in range(WEEKS))
        flagged[name] = mean(sum(week) >= FLAGGED_FROM for week in weeks)
        score, luck = mean(game.score for game in games), mean(game.luck for game in games)
        error = _error([game.luck for game in games])
        lucks_hold &= name in SCOUTS or abs(luck) <= max(MOST_LUCK * score, error)
        accuracy = f"{mean(game.accuracy for game in games):.0f}"
        table.append(
            (name, f"{score:,.0f}", accuracy, f"{luck:+.0f} ± {error:.0f}", f"{flagged[name]:.2%}")
        )
    pairs = zip(played["the expert bot"], played["the old expert"], strict=True)
    gains = [float(new.score - old.score) for new, old in pairs]
    print_table(f"Summit, {len(gains)} deals (± is the standard error)", table)
    print(f"  The expert bot beats the old one by {mean(gains):.0f} ± {_error(gains):.0f}.")
    return (
        lucks_hold
        and mean(gains) > 0
        and flagged["the best possible line"] >= LEAST_SCOUTS_FLAGGED
        and max(flagged[name] for name in HONEST) <= MOST_HONEST_FLAGGED
    )


def _report_costs(costs: list[Costs]) -> bool:
    old, hindsight, first, again = (mean(column) for column in zip(*costs, strict=True))
    slowest, memory = max(each.first for each in costs), peak_memory()
    print_table(
        "A review with its coach, in mean CPU",
        [
            ("release 1's review", f"{old:.2f} s, slowest {max(costs).old:.2f} s"),
            ("its search alone", f"{hindsight * 1_000:.0f} ms"),
            (
                "the first of a deal",
                f"{first:.2f} s ({first / old:.2f} times), slowest {slowest:.2f} s",
            ),
            ("a later one", f"{again * 1_000:.0f} ms ({again / old:.3f} times)"),
            ("peak memory", memory),
        ],
    )
    return (
        first <= MOST_TIMES_THE_CPU * old
        and again <= MOST_SHARE_OF_THE_CPU_AGAIN * old
        and int(memory.split()[0]) <= MOST_MEGABYTES
    )


def _error(values: list[float]) -> float:
    return float(stdev(values) / len(values) ** 0.5)
