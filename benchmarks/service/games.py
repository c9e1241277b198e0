"""Real games on one deal of each kind, from which large histories are made without playing."""

from dataclasses import dataclass
from functools import cache
from random import Random

from apps.engine.decks import shuffled
from apps.engine.playthrough import MAX_LOG, Playthrough
from apps.engine.position import DRAW
from tests.support.vectors import WINS

SEEDS: dict[str, str] = {game: record["seed"] for game, record in WINS.items()}
DECKS = {game: " ".join(shuffled(game, seed)) for game, seed in SEEDS.items()}


@dataclass(frozen=True)
class Game:
    log: str
    moves: int
    score: int
    sort_key: int
    ending: str

    @property
    def won(self) -> bool:
        return self.ending == "won"


def choose(legal: list[str], chance: Random) -> str:
    """In Summit: any card that fits, or else a draw."""
    return chance.choice([move for move in legal if move != DRAW] or [DRAW])


@cache
def games_of(game: str) -> list[Game]:
    """From the worst to the best."""
    start = Playthrough.start(game, tuple(DECKS[game].split()), practice=False)
    winning = start.play_all(WINS[game]["moves"])
    if game == "summit":
        played = [winning, *(_with_skill(start, Random(number)) for number in range(600))]
        # So that one game in a hundred reaches par.
        played += [max(played, key=lambda each: each.position.score)] * 5
    else:
        played = [start.play_all(winning.line()[:moves]) for moves in range(1, winning.seq)]
        played += [winning] * 50
    return sorted((_summary(game, each) for each in played), key=lambda each: each.sort_key)


def _with_skill(playthrough: Playthrough, chance: Random) -> Playthrough:
    """Takes the best of a few runs each time, and sometimes draws early. Scores spread widely."""
    tries = chance.choice([1, 1, 2, 3, 6])
    while not playthrough.over:
        runs = [_run(playthrough, chance) for _ in range(tries)]
        playthrough = max(runs, key=lambda run: run.position.score)
    return playthrough


def _run(playthrough: Playthrough, chance: Random) -> Playthrough:
    move = ""
    while move != DRAW and (legal := playthrough.legal()):
        move = DRAW if DRAW in legal and chance.random() < 0.05 else choose(legal, chance)
        playthrough = playthrough.play(move)
    return playthrough


def _summary(game: str, played: Playthrough) -> Game:
    score, moves = played.position.score, played.move_count
    sort_key = score if game == "summit" else score * (MAX_LOG + 1) - moves
    ending = {"won": "won", "lost": "stuck", "playing": "resigned"}[played.position.status]
    return Game(" ".join(played.line()), moves, score, sort_key, ending)
