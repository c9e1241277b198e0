"""Accounts by name alone. Until one has a password, the session that made it is its only key."""

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from apps.accounts import invitations, ways_in
from apps.accounts.models import User
from apps.accounts.players import player_of
from apps.core.limits import MINUTE, Rate
from apps.core.refusals import Forbidden

# A full race of 200 may sit behind one address. A name that is refused does not count.
NEW_ACCOUNTS = Rate(
    "quick-accounts",
    300,
    gettext_lazy("The limit is %(most)s new accounts from one address in ten minutes."),
    10 * MINUTE,
)


def is_offered(request: HttpRequest) -> bool:
    is_on = settings.QUICK_ACCOUNTS and ways_in.allows_passwords()
    is_possible = is_on and not request.user.is_authenticated
    return is_possible and invitations.may_sign_up(request)


def sign_up(request: HttpRequest, name: str) -> User:
    """Makes the account and signs it in. The name has passed the adapter's `clean_username`."""
    if not ways_in.allows_passwords():
        raise ways_in.only_by_provider()
    if not settings.QUICK_ACCOUNTS:
        raise Forbidden(_("On this site, an account needs a password."))
    if not invitations.may_sign_up(request):
        raise Forbidden(_("New accounts on this site are by invitation."))
    NEW_ACCOUNTS.spend(player_of(request).address)
    user, adapter = User(username=name), get_adapter(request)
    user.set_unusable_password()
    adapter.admit(request, user)
    adapter.login(request, user)
    return user
