"""Positions to test with, and searches that know nothing but the engine."""

import random
from dataclasses import replace
from functools import cache

from apps.engine.cards import PACK, RANK_OF, SUIT_OF
from apps.engine.decks import shuffled
from apps.engine.games import GAMES
from apps.engine.position import COLUMNS, DRAW, deal_columns
from apps.engine.summit import Summit
from apps.engine.sunflower import Sunflower


def dealt(game, seed):
    return GAMES[game].deal(shuffled(game, seed))


def after(position, line):
    for move in line:
        position = position.play(move)
    return position


def random_line(position, seed, most):
    rng, line = random.Random(seed), []
    while len(line) < most and (legal := position.legal()):
        line.append(rng.choice(legal))
        position = position.play(line[-1])
    return line


def small_summit(seed):
    """Half of them use only a few ranks, so that runs are long and branch."""
    rng = random.Random(seed)
    cards = [card for card in PACK if seed % 2 or card[0] in "QKA234"]
    rng.shuffle(cards)
    columns = tuple(
        tuple(cards.pop() for _ in range(rng.choice((0, 0, 1, 1, 2, 3)))) for _ in range(COLUMNS)
    )
    stock = tuple(cards[1 : 1 + rng.randrange(17)])
    return Summit(columns, cards[0], stock, run=rng.randrange(4), score=rng.randrange(500))


def small_sunflower(seed, stock_size, table_size):
    """The highest cards, mostly buried under higher ones. Most of these can be won."""
    rng = random.Random(seed)
    ranked = sorted(PACK, key=lambda card: -RANK_OF[card])[: stock_size + table_size]
    foundations = tuple(13 - sum(SUIT_OF[card] == suit for card in ranked) for suit in range(4))
    cards = sorted(ranked, key=lambda card: RANK_OF[card] + rng.uniform(0, 8))
    columns = deal_columns(tuple(cards[:table_size]))
    face_down = tuple(rng.randrange(len(column)) for column in columns)
    return Sunflower(columns, face_down, tuple(cards[table_size:]), foundations, 52 - len(cards))


def jammed_sunflower(seed, stock_size):
    """A real deal, dealt in haste and then played at random. Most of these are lost."""
    rng, position = random.Random(seed), dealt("sunflower", f"jammed-{seed}")
    while len(position.stock) > stock_size:
        position = position.play(DRAW)
    for _ in range(12):
        if moves := [move for move in position.legal() if move != DRAW]:
            position = position.play(rng.choice(moves))
    return position


def with_hidden_cards_shuffled(position, seed):
    piles = list(zip(position.columns, position.face_down, strict=True))
    hidden = [*position.stock, *(card for column, down in piles for card in column[:down])]
    random.Random(seed).shuffle(hidden)
    columns = tuple(
        (*(hidden.pop() for _ in range(down)), *column[down:]) for column, down in piles
    )
    return replace(position, columns=columns, stock=tuple(hidden))


def brute_force_summit(start):
    """The highest final score, and whether any line wins."""

    @cache
    def ahead(position):
        points, winnable = 0, position.won
        for move in position.legal():
            then = position.play(move)
            more, wins = ahead(Summit(then.columns, then.open, then.stock, then.run))
            points, winnable = max(points, then.score - position.score + more), winnable or wins
        return points, winnable

    points, winnable = ahead(start)
    return start.score + points, winnable


def brute_force_sunflower(start, most):
    """Tries every legal move, those that score first. None after `most` positions."""
    seen, waiting = {start}, [start]
    while waiting and len(seen) < most:
        position = waiting.pop()
        if position.won:
            return True
        fresh = [then for move in position.legal() if (then := position.play(move)) not in seen]
        seen.update(fresh)
        waiting += sorted(fresh, key=lambda then: (then.score, -then.hidden))
    return None if waiting else False
