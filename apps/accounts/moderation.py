"""What staff can do to accounts."""

from django.db import transaction

from apps.accounts.models import User
from apps.accounts.signals import name_changed, suspension_changed


@transaction.atomic
def set_suspended(user: User, *, suspended: bool) -> None:
    """Sessions and open sockets stop working at once. Results stay, unless they are removed."""
    user.is_active = not suspended
    User.objects.filter(pk=user.pk, deleted_at=None).update(is_active=user.is_active)
    suspension_changed.send(User, user_id=user.pk)


@transaction.atomic
def note_new_name(user: User) -> None:
    name_changed.send(User, user_id=user.pk)
