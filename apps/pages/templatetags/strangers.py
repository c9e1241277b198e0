"""What pages need to know on a private site."""

from django import template
from django.conf import settings

register = template.Library()


@register.filter
def is_stranger(user: object) -> bool:
    """The page of an outage has no user, and may be anyone's."""
    return settings.PRIVATE and not getattr(user, "is_authenticated", False)


@register.simple_tag
def site_is_private() -> bool:
    return settings.PRIVATE
