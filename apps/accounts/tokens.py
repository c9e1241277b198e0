"""Making and revoking API tokens. Only a digest of each secret is stored."""

import hashlib
import secrets
from datetime import datetime, timedelta
from typing import Any

from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from apps.accounts.models import Token, User
from apps.accounts.sign_outs import announce_sign_out
from apps.accounts.signals import name_changed
from apps.core import clock
from apps.core.refusals import Forbidden
from apps.core.storage.database import write_transaction

# Lets a person, or a scanner for leaked secrets, tell what it is.
PREFIX = "dst_"
MOST_TOKENS = 20
REPEATS_WITHIN = timedelta(minutes=1)


@write_transaction()
def make_token(user: User, name: str, scope: str, nonce: str = "") -> str:
    """Returns the secret. `nonce` is random, names one showing of a form, and is never stored.

    A browser drops the answer to the first of two presses. So the secret follows from the nonce,
    and the second press can be given it although nothing has kept it.
    """
    if not User.objects.select_for_update(no_key=True).filter(pk=user.pk, is_active=True):
        raise Forbidden(_("A suspended account cannot have tokens."))
    held = list(Token.objects.filter(user=user))
    form = f"{nonce or secrets.token_hex()} {user.pk} {scope} {name}"
    for token in held:
        if token.digest == digest_of(secret := _secret(form, token.created_at)):
            if token.last_used_at or token.created_at < clock.now() - REPEATS_WITHIN:
                raise Forbidden(_("That token has been made already, and is shown only once."))
            return secret
    if len(held) >= MOST_TOKENS:
        raise Forbidden(_("This account has as many tokens as it may have. Revoke one first."))
    secret = _secret(form, now := clock.now())
    token = Token.objects.create(
        user=user, name=name, scope=scope, digest=digest_of(secret), created_at=now
    )
    if not token.reads_only:
        _mark_as_bot(user)
    return secret


@write_transaction()
def revoke(user_id: int, token_id: int | None = None) -> None:
    """That one of the user's tokens, or all of them. Their open sockets close."""
    held = Token.objects.filter(user=user_id)
    revoked, _by_model = (held if token_id is None else held.filter(pk=token_id)).delete()
    if revoked:
        announce_sign_out(user_id)


def revoke_after_reset(*, user: User, **_kwargs: Any) -> None:
    """A reset takes an account back, perhaps from someone who has made themselves a token."""
    revoke(user.pk)


def digest_of(secret: str) -> str:
    """A secret is too long to guess, so it needs no salt and no slow hash."""
    return hashlib.sha256(secret.encode()).hexdigest()


def _secret(form: str, made_at: datetime) -> str:
    """The time keeps a form that is sent again from bringing back a revoked secret."""
    made = f"{form} {made_at.timestamp()}"
    return PREFIX + salted_hmac(__name__, made, algorithm="sha256").hexdigest()[:40]


def _mark_as_bot(user: User) -> None:
    user.is_bot = True
    if User.objects.filter(pk=user.pk, is_bot=False).update(is_bot=True):
        # The mark goes wherever the name is shown.
        name_changed.send(User, user_id=user.pk)
