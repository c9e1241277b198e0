"""What staff can do to accounts."""

from django.db import transaction
from django.db.models import F

from apps.accounts import tokens
from apps.accounts.models import User
from apps.accounts.sign_outs import announce_sign_out
from apps.accounts.signals import name_changed, suspension_changed


@transaction.atomic
def set_suspended(user: User, *, suspended: bool) -> None:
    """Sessions, tokens and open sockets end at once, and for good. Results stay until removed."""
    user.is_active = not suspended
    changing = User.objects.filter(pk=user.pk, deleted_at=None, is_active=suspended)
    changing.update(
        is_active=not suspended, times_reinstated=F("times_reinstated") + int(not suspended)
    )
    if suspended:
        tokens.revoke(user.pk)
    announce_sign_out(user.pk)
    suspension_changed.send(User, user_id=user.pk)


@transaction.atomic
def note_new_name(user: User) -> None:
    name_changed.send(User, user_id=user.pk)
