"""The ways in that a page can offer."""

from typing import Any

from django import template
from django.conf import settings
from django.http import HttpRequest

from apps.accounts import invitations, ways_in
from apps.accounts.models import User
from apps.oidc import identities
from apps.oidc.claims import Claims

register = template.Library()

register.filter("has_password", ways_in.has_password)


@register.simple_tag
def site_provider() -> Any:
    return settings.OIDC


@register.filter
def joins_only_by_provider(request: HttpRequest) -> bool:
    """Whether this visitor can make an account through the provider, and in no other way."""
    if not (settings.OIDC and identities.may_join(request)):
        return False
    return bool(settings.OIDC.is_only_way or not invitations.may_sign_up(request))


@register.filter
def identity(user: User) -> Claims | None:
    found = ways_in.identity_of(user)
    return Claims(**found.extra_data) if found else None
