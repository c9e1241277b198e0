"""What becomes of a guest's games."""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.db.models import Exists, OuterRef
from django.http import HttpRequest
from django.utils.translation import gettext as _

from apps.accounts.models import User
from apps.accounts.players import GUEST_KEY, Player
from apps.core import clock
from apps.core.storage.database import write_transaction
from apps.games.registry import GAMES
from apps.play import endings, lookup
from apps.play.models import Attempt, AttemptQuerySet
from apps.play.modes import Mode
from apps.play.signals import results_changed

ADOPTED_AT_ONCE = 200


def adopt_on_sign_in(*, request: HttpRequest, user: User, **_signal: Any) -> None:
    if guest := request.session.pop(GUEST_KEY, None):
        for resigned in adopt(UUID(guest), user):
            messages.warning(request, _explain(resigned), fail_silently=True)


def adopt(guest_id: UUID, user: User) -> list[Attempt]:
    """Moves a guest's games to an account, and returns the games with moves that this ended.

    An account has one free deal under way in each game. Of two, the longer goes on.
    """
    games, resigned = Attempt.objects.filter(guest_id=guest_id), []
    for guests in games.running().filter(mode=Mode.FREE):
        if own := lookup.running_free(Player(user.pk), guests.game):
            shorter = own if own.seq < guests.seq else guests
            resigned.append(endings.resign(shorter.pk))
    while _adopt_some(games, user):
        pass
    return [attempt for attempt in resigned if attempt.seq]


def _explain(resigned: Attempt) -> str:
    if resigned.guest_id:
        text = _(
            "Your account already had a game of %(game)s under way, and that one goes on. "
            "The game that you began as a guest has ended, and does not count as a loss."
        )
    else:
        text = _(
            "The game of %(game)s that you began as a guest goes on. "
            "Your account had a shorter one under way, which has been resigned."
        )
    return text % {"game": GAMES[resigned.game].title}


@write_transaction()
def _adopt_some(games: AttemptQuerySet, user: User) -> bool:
    ids = list(games.select_for_update().values_list("pk", flat=True)[:ADOPTED_AT_ONCE])
    some = Attempt.objects.filter(pk__in=ids)
    some.filter(seq__gt=0).update(adopted=True)
    some.update(user=user, guest_id=None)
    if results := list(some.played().defer("log")):
        results_changed.send(Attempt, user_id=user.pk, attempts=results)
    return bool(ids)


def expired_guest_attempts() -> AttemptQuerySet:
    """Their guest's cookie has expired, so nobody can reach these games as their own."""
    cutoff = clock.now() - timedelta(seconds=settings.SESSION_COOKIE_AGE)
    recent = Attempt.objects.filter(guest_id=OuterRef("guest_id"), moved_at__gte=cutoff)
    # A race's bots have no account either.
    old = Attempt.objects.filter(guest_id__isnull=False, moved_at__lt=cutoff, round_ends_at=None)
    return old.exclude(Exists(recent))
