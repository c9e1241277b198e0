"""Deleting an account, with all that it has played."""

from uuid import uuid4

from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount
from django.conf import settings

from apps.accounts import tokens
from apps.accounts.models import User
from apps.accounts.sign_outs import announce_sign_out
from apps.core import clock
from apps.core.queueing import backlog_grew
from apps.core.storage.database import resting_afterwards, write_transaction
from apps.leagues import members
from apps.play.models import Attempt
from apps.races import upkeep as races
from apps.scouting.models import EvidenceTotal
from apps.seasons.changes import forget_player
from apps.seasons.ending import store_due_seasons_of
from apps.standings import results, totals
from apps.standings.models import MonthTotal, PlayerTotal, Result

REMOVED_AT_ONCE = 25


def delete_account(user: User) -> None:
    """All that anyone can see of it goes now. The worker removes a long history afterwards."""
    store_due_seasons_of(user.pk)
    _close(user)
    has_more = True
    while has_more:
        with resting_afterwards():
            has_more = _withdraw_results(user.pk) or races.withdraw_some(user.pk)
    if not delete_some(user.pk):
        backlog_grew.send(User)


def delete_some(user_id: int) -> bool:
    """A short step of removing a deleted account. True when nothing is left."""
    if _withdraw_results(user_id) or races.withdraw_some(user_id):
        return False
    with write_transaction():
        ids = Attempt.objects.filter(user_id=user_id).values_list("pk", flat=True)[:REMOVED_AT_ONCE]
        Attempt.objects.filter(pk__in=list(ids)).only("pk").delete()
        if len(ids) < REMOVED_AT_ONCE:
            User.objects.filter(pk=user_id).delete()
    return len(ids) < REMOVED_AT_ONCE


@write_transaction()
def _close(user: User) -> None:
    if not results.lock_player(user.pk):
        return
    # Nobody can choose a name with a space, and the old one is free again at once.
    closed = User(pk=user.pk, username=f"deleted {uuid4().hex}", is_active=False)
    closed.deleted_at = clock.now()
    closed.set_unusable_password()
    closed.save(force_update=True)
    EmailAddress.objects.filter(user=user).delete()
    SocialAccount.objects.filter(user=user).delete()
    tokens.revoke(user.pk)
    if settings.PRIVATE:  # They are a stranger now, and may not even watch a board.
        announce_sign_out(user.pk)
    for model in (PlayerTotal, MonthTotal):
        totals.replace(model.objects.filter(user=user), [])
    EvidenceTotal.objects.filter(user=user).delete()
    forget_player(user.pk)
    members.leave_no_trace(user)


@write_transaction()
def _withdraw_results(user_id: int) -> bool:
    results.lock_player(user_id)
    listed = list(Result.objects.filter(user_id=user_id).order_by()[:REMOVED_AT_ONCE])
    results.withdraw(listed)
    return bool(listed)
