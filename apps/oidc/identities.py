"""Which account is whose. Only the provider's id for a person decides, and never an address."""

from dataclasses import asdict

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount
from django.db import IntegrityError
from django.http import HttpRequest
from django.utils.translation import gettext as _

from apps.accounts import invitations, ways_in
from apps.accounts.models import User
from apps.core.refusals import Forbidden, Stale
from apps.core.storage.database import write_transaction
from apps.oidc.claims import Claims


def may_join(request: HttpRequest) -> bool:
    return bool(ways_in.provider().admits_all or invitations.may_sign_up(request))


def recognise(claims: Claims) -> User | None:
    """Also keeps what the provider says now."""
    known = SocialAccount.objects.filter(provider=ways_in.provider().issuer, uid=claims.subject)
    known.update(extra_data=asdict(claims))
    return User.objects.filter(pk__in=known.values("user")).first()


def admit(request: HttpRequest, claims: Claims, name: str) -> User:
    """Makes the account, and uses up the invitation if it needed one."""
    user = User(username=name)
    user.set_unusable_password()
    try:
        with write_transaction():
            get_adapter(request).admit(request, user, is_vouched_for=ways_in.provider().admits_all)
            _store(user, claims)
    except (IntegrityError, Stale):
        if made_meanwhile := recognise(claims):
            return made_meanwhile
        raise
    return user


def connect(user: User, claims: Claims) -> None:
    try:
        with write_transaction():
            User.objects.select_for_update().get(pk=user.pk)
            SocialAccount.objects.filter(user=user, provider=ways_in.provider().issuer).delete()
            _store(user, claims)
    except IntegrityError:
        text = _("%(identity)s is already connected to another player here.")
        raise Forbidden(text % {"identity": claims}) from None


def disconnect(user: User) -> None:
    if not ways_in.has_password(user):
        raise Forbidden(_("That is your only way to sign in, so it stays connected."))
    SocialAccount.objects.filter(user=user).delete()


def _store(user: User, claims: Claims) -> None:
    SocialAccount.objects.create(
        user=user, provider=ways_in.provider().issuer, uid=claims.subject, extra_data=asdict(claims)
    )
    if claims.email:
        _add_address(user, claims.email, is_verified=claims.email_verified)


def _add_address(user: User, email: str, *, is_verified: bool) -> None:
    """Left out if another account has as good a claim to it."""
    others = EmailAddress.objects.filter(email=email).exclude(user=user)
    if (others.filter(verified=True) if is_verified else others).exists():
        return
    address, _is_new = EmailAddress.objects.get_or_create(user=user, email=email)
    if is_verified:
        address.set_verified()
    address.set_as_primary(conditional=True)
