"""Suspending, renaming and deleting an account."""

from uuid import uuid4

from allauth.account.models import EmailAddress
from django.db import transaction
from django.db.models import F

from apps.accounts.models import User
from apps.core import clock
from apps.core.database import write_transaction
from apps.core.queueing import wake
from apps.leagues import members
from apps.leagues.boards import mark_leagues_changed
from apps.leagues.models import League
from apps.operations import tasks
from apps.play.models import Attempt
from apps.standings import recording, records
from apps.standings.models import Board, MonthTotal, Record, Result

REMOVED_AT_ONCE = 25


@transaction.atomic
def set_suspended(user: User, *, suspended: bool) -> None:
    """Sessions and open sockets stop working at once. Results stand, unless they are removed."""
    user.is_active = not suspended
    User.objects.filter(pk=user.pk, deleted_at=None).update(is_active=user.is_active)
    mark_leagues_changed(user.pk)


@transaction.atomic
def note_new_name(user: User) -> None:
    """Boards show names, so theirs have changed. Viewers find out at the next poll."""
    mark_leagues_changed(user.pk)
    played = list(Result.objects.filter(user=user).values_list("challenge", flat=True))
    Board.objects.bulk_create([Board(pk=pk) for pk in played], ignore_conflicts=True)
    Board.objects.filter(pk__in=played).update(version=F("version") + 1)


def delete_account(user: User) -> None:
    """All that anyone can see of it goes now. The worker removes a long history afterwards."""
    _close(user)
    while _withdraw_results(user.pk):
        pass
    if not remove_remains(user.pk):
        wake(tasks.work_on_backlog)


def remove_remains(user_id: int) -> bool:
    """A short step of removing a deleted account. True when nothing is left."""
    if _withdraw_results(user_id):
        return False
    with write_transaction():
        ids = Attempt.objects.filter(user_id=user_id).values_list("pk", flat=True)[:REMOVED_AT_ONCE]
        Attempt.objects.filter(pk__in=list(ids)).only("pk").delete()
        if len(ids) < REMOVED_AT_ONCE:
            User.objects.filter(pk=user_id).delete()
    return len(ids) < REMOVED_AT_ONCE


@write_transaction()
def _close(user: User) -> None:
    if not recording.lock_player(user.pk):
        return
    # Nobody can choose a name with a space, and the old one is free again at once.
    closed = User(pk=user.pk, username=f"deleted {uuid4().hex}", is_active=False)
    closed.deleted_at = clock.now()
    closed.set_unusable_password()
    closed.save(force_update=True)
    EmailAddress.objects.filter(user=user).delete()
    for model in (Record, MonthTotal):
        records.replace(model.objects.filter(user=user), [])
    for league in League.objects.of(user.pk).order_by("pk"):
        members.leave(user, league)


@write_transaction()
def _withdraw_results(user_id: int) -> bool:
    recording.lock_player(user_id)
    results = list(Result.objects.filter(user_id=user_id).order_by()[:REMOVED_AT_ONCE])
    recording.withdraw(results)
    return bool(results)
