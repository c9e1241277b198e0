"""Users, challenges and games, made through the product's own services."""

from datetime import timedelta

from django.contrib.auth.models import Group

from apps.accounts.models import User
from apps.accounts.players import Player
from apps.challenges import dailies
from apps.challenges.deals import deal_fields
from apps.challenges.models import Challenge
from apps.core import clock
from apps.play import endings, starts
from apps.play.batches import Batch
from apps.play.models import Attempt
from apps.play.moves import make_moves
from tests.support.vectors import WINS

PASSWORD = "granite ridge at dawn"


def make_user(name="player", **fields):
    return User.objects.create_user(name, password=PASSWORD, **fields)


def make_organiser(name="organiser"):
    user = make_user(name, is_staff=True)
    user.groups.add(Group.objects.get(name="organiser"))
    return user


def winnable_deal(game, seed=None):
    """By default the deal that `WINS[game]["moves"]` wins."""
    return deal_fields(game, WINS[game]["seed"] if seed is None else seed)


def make_daily(game="summit", day=None, seed=None, **fields):
    day = day or clock.today()
    dailies.publish(game, day, winnable_deal(game, seed) | fields)
    return Challenge.objects.get(game=game, day=day, voided_at=None)


def make_special(game="summit", seed=None, **fields):
    """Open now, unless the fields say otherwise."""
    opens_at = fields.pop("opens_at", clock.now())
    usual = {"title": "A special", "closes_at": opens_at + timedelta(days=1), "published": True}
    return Challenge.objects.create(
        game=game, opens_at=opens_at, source="secret", **winnable_deal(game, seed) | usual | fields
    )


def owner_of(attempt):
    return Player(attempt.user_id, attempt.guest_id)


def play(attempt, moves):
    for move in moves:
        attempt = make_moves(owner_of(attempt), attempt, Batch(attempt.seq, [move]))
    return attempt


def start_ranked(user, challenge):
    return starts.start_ranked(Player(user.pk), challenge.pk)[0]


def start_free(player, game="summit", seed=None):
    """A free attempt whose secret cards the test knows. `player` is a user or a `Player`."""
    attempt = starts.start_free(player if isinstance(player, Player) else Player(player.pk), game)
    deal = winnable_deal(game, seed)
    Attempt.objects.filter(pk=attempt.pk).update(seed=deal["seed"], deck=deal["deck"])
    return Attempt.objects.get(pk=attempt.pk)


def finish(attempt, moves=None):
    """Plays the winning line, or only its first `moves` and then resigns."""
    return endings.resign(play(attempt, WINS[attempt.game]["moves"][:moves]).pk)
