"""A history for an empty site, played by bots through the same services as people use."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from random import Random

from django.conf import settings
from django.db import transaction
from django.db.models import Q

from apps.accounts.models import User
from apps.accounts.players import Player
from apps.challenges import dailies, vetting
from apps.challenges.models import Challenge
from apps.core import clock
from apps.core.refusals import Forbidden
from apps.engine.position import DRAW, Move, Position
from apps.engine.summit import Summit
from apps.play import endings, starts
from apps.play.batches import Batch
from apps.play.moves import make_moves

ANIMALS = ("vole", "pika", "hare", "marmot", "chough", "ibex", "chamois", "lynx", "yak", "condor")


@dataclass(frozen=True)
class Bot:
    player: Player
    skill: float


def enlist_bots() -> list[Bot]:
    """Staff who have not played may already have accounts; nobody else."""
    if User.objects.filter(is_bot=True).exists():
        raise Forbidden("This site already has the demo's bots.")
    if User.objects.filter(Q(is_staff=False) | Q(attempt__isnull=False)).exists():
        raise Forbidden("This site has real players. The demo fills only an empty one.")
    users = [User.objects.create_user(f"bot-{animal}", is_bot=True) for animal in ANIMALS]
    return [Bot(Player(user.pk), 0.5 + place / 20) for place, user in enumerate(users)]


def play_day(bots: list[Bot], day: date) -> None:
    vetting.prepare_dailies([day])
    chance = Random(day.toordinal())
    for game in settings.GAMES:
        for daily in Challenge.objects.dailies(game).filter(day=day, voided_at=None):
            so_far = min(clock.now(), clock.midnight(day + dailies.DAY)) - daily.opens_at
            for bot in bots:
                if chance.random() < (1 + bot.skill) / 2:
                    with clock.pretend(daily.opens_at + so_far * chance.random()):
                        _play(bot, daily, chance)


@transaction.atomic
def _play(bot: Bot, daily: Challenge, chance: Random) -> None:
    attempt, _ = starts.start_ranked(bot.player, daily.pk)
    position = attempt.playthrough.position
    if daily.game == Summit.game:
        moves = list(_summit_moves(position, bot.skill, chance))
    else:
        # A bot wins by borrowing the solver's line, or gives up part of the way along it.
        line = daily.best_line.split()
        wins = chance.random() < bot.skill * 0.7
        moves = line if wins else line[: int(len(line) * chance.uniform(0.2, 0.7))]
    for move in moves:
        attempt = make_moves(bot.player, attempt, Batch(attempt.seq, [move]))
    endings.resign(attempt.pk)


def _summit_moves(position: Position, skill: float, chance: Random) -> Iterator[Move]:
    """Takes the longest run in sight, or now and then any card that fits."""
    while position.status == "playing":
        plays = _plays(position)
        chance.shuffle(plays)
        if chance.random() < skill:
            plays.sort(key=lambda play: -_longest_run(position.play(play)))
        move = plays[0] if plays else DRAW
        position = position.play(move)
        yield move


def _longest_run(position: Position, depth: int = 6) -> int:
    plays = _plays(position) if depth else []
    return max((1 + _longest_run(position.play(play), depth - 1) for play in plays), default=0)


def _plays(position: Position) -> list[Move]:
    return [move for move in position.legal() if move != DRAW]
