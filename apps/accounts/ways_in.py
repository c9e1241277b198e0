"""How an account can be signed in to: by a password, or through the site's provider."""

from datetime import timedelta
from typing import TYPE_CHECKING, Any

from django.apps import apps
from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from apps.core.refusals import Forbidden
from apps.core.storage.prepared import prepared

if TYPE_CHECKING:
    from allauth.socialaccount.models import SocialAccount

    from config.oidc import Provider

# The provider is asked again after this, whatever the player does, since they may have left it.
PROVIDER_TRUSTED_FOR = timedelta(days=30)


def provider() -> "Provider":
    """For code that runs only on a site that has one."""
    assert settings.OIDC
    return settings.OIDC


def allows_passwords() -> bool:
    return not (settings.OIDC and settings.OIDC.is_only_way)


def only_by_provider() -> Forbidden:
    text = _("On this site, everyone signs in with %(provider)s.")
    return Forbidden(text % {"provider": provider().name})


def has_password(user: AbstractBaseUser) -> bool:
    """One that this site would accept."""
    return allows_passwords() and user.has_usable_password()


def identity_of(user: AbstractBaseUser) -> "SocialAccount | None":
    """Who the site's provider knows them as. A site without one makes no query."""
    found = _identities(user.pk, settings.OIDC.issuer) if settings.OIDC and user.pk else []
    return next(iter(found), None)


@prepared
def _identities(user_id: int, issuer: str) -> QuerySet[Any]:
    # By name, so that the user's model loads without allauth, as a benchmark's baseline needs.
    accounts = apps.get_model("socialaccount", "SocialAccount").objects
    found: QuerySet[Any] = accounts.filter(user=user_id, provider=issuer)
    return found
