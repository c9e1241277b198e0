"""Whom Mount Sunflower's coach blames, which blunders it catches, and what a review costs."""

from collections.abc import Iterator
from itertools import count, islice
from random import Random
from statistics import mean, median
from typing import NamedTuple

import numpy as np

from apps.engine.decks import Deck, shuffled
from apps.engine.playthrough import MAX_LOG
from apps.engine.position import Move
from apps.engine.summit import Summit
from apps.engine.sunflower import Sunflower
from apps.solver.lines import positions_along
from apps.solver.solve import warm_up
from apps.solver.summit.plan import Plan as SummitPlan
from apps.solver.sunflower.advice import advise
from apps.solver.sunflower.coach import coach
from apps.solver.sunflower.expert import AS_THEY_LIE, LOOKAHEAD, Expert
from apps.solver.sunflower.layout import (
    CARDS,
    FACE_DOWN,
    STOCK,
    action_of,
    layout_of,
    moves_of,
    stock_of,
)
from apps.solver.sunflower.review import review
from benchmarks.coach.summit_players import old_expert
from benchmarks.solver.measures import decks, peak_memory, print_table, share, timed

MOST_BLAMED, LEAST_CAUGHT, MOST_TIMES_THE_CPU, MOST_MEGABYTES = 0.1, 0.8, 4, 500
BLUNDER = 0.3
SCREENING_PLAYOUTS, JUDGING_PLAYOUTS = 24, 1_000
FAR_LOOKAHEAD = 2_000
SLIPS = 0.1  # The share of a careless player's plans that a random move replaces.


class Game(NamedTuple):
    deal: Sunflower
    line: list[Move]
    resigned: bool


class Reviewed(NamedTuple):
    blamed: bool
    coach_seconds: float
    seconds: float  # With the hindsight review.


def run(games: int) -> bool:
    warm_up()
    deals = [Sunflower.deal(deck) for deck in decks(Sunflower.game, games)]
    baseline = median(timed(_old_summit_review, deck)[1] for deck in decks(Summit.game, 15))
    few = deals[: max(1, games // 4)]
    experts = [_play(deal) for deal in deals]
    players = {
        "expert bot": experts,
        "far-sighted bot": [_play(deal, FAR_LOOKAHEAD) for deal in few],
        "careless": [_play(deal, slips=SLIPS) for deal in few],
        "random": [_play(deal, slips=1) for deal in few],
        f"{MAX_LOG:,} moves": [_padded(_play(deal, slips=SLIPS)) for deal in few],
    }
    reviews = {name: [_reviewed(game) for game in played] for name, played in players.items()}
    print_table(
        f"Mount Sunflower's reviews, in multiples of the old Summit review's {baseline:.2f} s",
        [
            ("player", "games", "won", "blamed", "coach: median, most", "with hindsight"),
            *(_row(name, players[name], reviews[name], baseline) for name in players),
        ],
    )

    blunders = list(islice(_blunders(), max(1, games // 2)))
    caught = [(loss, _is_caught(game)) for game, loss in blunders]
    slight = [is_caught for loss, is_caught in caught if loss < BLUNDER + 0.1]
    catches = sum(is_caught for _, is_caught in caught)
    hints = [timed(advise, deal, line[: len(line) // 2])[1] for deal, line, _ in experts]
    memory = peak_memory()
    print_table(
        f"{len(blunders)} planted blunders, which lose {mean(loss for loss, _ in caught):.0%}",
        [
            ("caught", share(catches, len(caught))),
            (
                f"of the {len(slight)} that lose under 40",
                slight and share(sum(slight), len(slight)),
            ),
            ("a hint, in ms", f"median {median(hints) * 1e3:.0f}, most {max(hints) * 1e3:.0f}"),
            ("peak memory", memory),
        ],
    )
    slowest = max(each.seconds for reviewed in reviews.values() for each in reviewed)
    return (
        mean(each.blamed for each in reviews["expert bot"]) <= MOST_BLAMED
        and catches >= LEAST_CAUGHT * len(caught)
        and slowest <= MOST_TIMES_THE_CPU * baseline
        and int(memory.split()[0]) <= MOST_MEGABYTES
    )


def _old_summit_review(deck: Deck) -> None:
    """The searches of a Summit review from before there was a coach."""
    deal = Summit.deal(deck)
    old_expert(deal, Random())
    SummitPlan(deal)


def _play(deal: Sunflower, lookahead: int = LOOKAHEAD, slips: float = 0) -> Game:
    """Follows the bot's plans, but for random moves, and resigns when the bot is stuck."""
    rng, expert = Random(repr(deal)), Expert(stock_of(deal), lookahead)
    position, line = deal, list[Move]()
    while plan := moves_of(position, expert.plan(layout_of(position)).actions):
        for move in plan:
            slipped = rng.random() < slips
            line.append(rng.choice(position.legal()) if slipped else move)
            position = position.play(line[-1])
            if slipped:
                break
    return Game(deal, line, resigned=position.status == "playing")


def _padded(game: Game) -> Game:
    """Makes it as long as a game can be, with moves that are taken back at once."""
    line, spare = list[Move](), (MAX_LOG - len(game.line)) // 2
    for at, position in enumerate(positions_along(game.deal, game.line)[:-1]):
        for there in position.legal():
            then = position.play(there)
            if back := [move for move in then.legal() if then.play(move) == position]:
                pairs = spare if at >= len(game.line) // 2 else spare // 10
                line, spare = line + [there, back[0]] * pairs, spare - pairs
                break
        line.append(game.line[at])
    return game._replace(line=line)


def _reviewed(game: Game) -> Reviewed:
    coaching, seconds = timed(coach, game.deal, game.line, resigned=game.resigned)
    hindsight = timed(review, game.deal, game.line)[1]
    return Reviewed(bool(coaching["key_moves"]), seconds, seconds + hindsight)


def _row(name: str, games: list[Game], reviews: list[Reviewed], unit: float) -> tuple[object, ...]:
    blamed, *costs = zip(*reviews, strict=True)
    won = mean(positions_along(deal, line)[-1].won for deal, line, _ in games)
    ratios = (f"{median(seconds) / unit:.1f}, {max(seconds) / unit:.1f}" for seconds in costs)
    return name, len(games), f"{won:.0%}", share(sum(blamed), len(games)), *ratios


def _blunders() -> Iterator[tuple[Game, float]]:
    """At most one from each of the expert's games: a line that ends in it, and what it loses."""
    for number in count():
        game = _play(Sunflower.deal(shuffled(Sunflower.game, f"blunder-{number}")))
        rng = Random(number)
        positions = positions_along(game.deal, game.line)
        for at in rng.sample(range(len(game.line)), len(game.line) // 2):
            move = rng.choice(positions[at].legal())
            if (loss := _loss(positions[at], move, np.random.default_rng([number, at]))) >= BLUNDER:
                yield Game(game.deal, [*game.line[:at], move], resigned=False), loss
                break


def _loss(position: Sunflower, move: Move, rng: np.random.Generator) -> float:
    """What a move gives up against the bot's, on playouts that the coach has no part in."""
    layout, expert = layout_of(position), Expert(stock_of(position))
    plans = expert.plan(layout), expert.plan_after(layout, action_of(position, move))
    if plans[0].end == plans[1].end:
        return 0
    hidden = np.flatnonzero((layout[:CARDS] >= FACE_DOWN) | (layout[:CARDS] == STOCK))

    def loss(playouts: int) -> float:
        rows = np.tile(AS_THEY_LIE, (playouts, 1))
        rows[:, hidden] = rng.permuted(rows[:, hidden], axis=1)
        ends = (np.frombuffer(bytearray(plan.end), np.uint8) for plan in plans)
        best, played = (np.mean(expert.scores(end, rows) == CARDS) for end in ends)
        return float(best - played)

    promising = loss(SCREENING_PLAYOUTS) >= BLUNDER / 2 and loss(100) >= BLUNDER * 2 / 3
    return loss(JUDGING_PLAYOUTS) if promising else 0


def _is_caught(game: Game) -> bool:
    key_moves = coach(game.deal, game.line, resigned=False)["key_moves"]
    return any(key_move["at"] == len(game.line) - 1 for key_move in key_moves)
