"""What becomes of a guest's games."""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import Max
from django.http import HttpRequest

from apps.accounts.models import User
from apps.accounts.players import GUEST_KEY, Player
from apps.core import clock
from apps.play import endings, lookup
from apps.play.models import Attempt, Mode
from apps.play.signals import results_changed


def adopt_on_sign_in(*, request: HttpRequest, user: User, **_: Any) -> None:
    if guest := request.session.pop(GUEST_KEY, None):
        adopt(UUID(guest), user)


@transaction.atomic
def adopt(guest_id: UUID, user: User) -> None:
    """Moves a guest's games to an account. A game under way goes on, unless the account has one."""
    games = Attempt.objects.filter(guest_id=guest_id)
    for unfinished in games.running().filter(mode=Mode.FREE):
        if lookup.running_free(Player(user.pk), unfinished.game):
            endings.resign(unfinished.pk)
    moved = list(games.select_for_update().order_by("pk"))
    games.filter(seq__gt=0).update(adopted=True)
    games.update(user=user, guest_id=None)
    if results := [attempt for attempt in moved if attempt.over]:
        results_changed.send(Attempt, user_id=user.pk, attempts=results)


def forget_old_guests() -> None:
    """Their cookie has expired, so nobody can reach these games as their own."""
    cutoff = clock.now() - timedelta(seconds=settings.SESSION_COOKIE_AGE)
    guests = Attempt.objects.filter(guest_id__isnull=False).values("guest_id")
    gone = guests.annotate(last_seen=Max("moved_at")).filter(last_seen__lt=cutoff)
    Attempt.objects.filter(guest_id__in=gone.values("guest_id")).delete()
