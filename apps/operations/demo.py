"""A history for an empty site, played by bots through the same services as people use."""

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
from apps.play import endings, starts
from apps.play.batches import Batch
from apps.play.moves import make_moves
from apps.solver.games import SOLVERS

ANIMALS = ("vole", "pika", "hare", "marmot", "chough", "ibex", "chamois", "lynx", "yak", "condor")


@dataclass(frozen=True)
class Bot:
    player: Player
    skill: float


def enlist_bots() -> list[Bot]:
    """Staff who have not played may already have accounts; nobody else."""
    if User.objects.filter(is_demo=True).exists():
        raise Forbidden("This site already has the demo's bots.")
    if User.objects.filter(Q(is_staff=False) | Q(attempt__isnull=False)).exists():
        raise Forbidden("This site has real players. The demo fills only an empty one.")
    users = [User.objects.create_user(f"bot-{name}", is_bot=True, is_demo=True) for name in ANIMALS]
    return [Bot(Player(user.pk), 0.5 + index / 20) for index, user in enumerate(users)]


def play_day(bots: list[Bot], day: date) -> None:
    vetting.prepare_dailies([day])
    rng = Random(day.toordinal())
    for game in settings.GAMES:
        for daily in Challenge.objects.dailies(game).filter(day=day, voided_at=None):
            so_far = min(clock.now(), clock.midnight(day + dailies.DAY)) - daily.opens_at
            for bot in bots:
                if rng.random() < (1 + bot.skill) / 2:
                    with clock.pretend(daily.opens_at + so_far * rng.random()):
                        _play(bot, daily, rng)


@transaction.atomic
def _play(bot: Bot, daily: Challenge, rng: Random) -> None:
    attempt, _ = starts.start_ranked(bot.player, daily.pk)
    deal, best_line = attempt.playthrough.position, daily.best_line.split()
    for move in SOLVERS[daily.game].bot_line(deal, best_line, bot.skill, rng):
        attempt = make_moves(bot.player, attempt, Batch(attempt.seq, [move]))
    endings.resign(attempt.pk)
