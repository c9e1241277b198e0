"""What becomes of a guest's games."""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db.models import Exists, OuterRef
from django.http import HttpRequest

from apps.accounts.models import User
from apps.accounts.players import GUEST_KEY, Player
from apps.core import clock
from apps.core.storage.database import write_transaction
from apps.play import endings, lookup
from apps.play.models import Attempt, AttemptQuerySet
from apps.play.modes import Mode
from apps.play.signals import results_changed

ADOPTED_AT_ONCE = 200


def adopt_on_sign_in(*, request: HttpRequest, user: User, **_: Any) -> None:
    if guest := request.session.pop(GUEST_KEY, None):
        adopt(UUID(guest), user)


def adopt(guest_id: UUID, user: User) -> None:
    """Moves a guest's games to an account. A game under way goes on, unless the account has one."""
    games = Attempt.objects.filter(guest_id=guest_id)
    for unfinished in games.running().filter(mode=Mode.FREE):
        if lookup.running_free(Player(user.pk), unfinished.game):
            endings.resign(unfinished.pk)
    while _adopt_some(games, user):
        pass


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
    old = Attempt.objects.filter(guest_id__isnull=False, moved_at__lt=cutoff)
    return old.exclude(Exists(recent))
