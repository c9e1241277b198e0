"""What the start panel asks only now and then, so that other visits do not pay for it."""

from django import template
from django.conf import settings

from apps.accounts import invitations
from apps.challenges import dailies
from apps.challenges.models import Challenge

register = template.Library()

register.filter("may_sign_up", invitations.may_sign_up)


@register.simple_tag
def ranking_needs_email() -> bool:
    return bool(settings.RANKED_NEEDS_EMAIL)


@register.filter
def has_successor(voided: Challenge) -> bool:
    """Whether there is a daily of its game to play instead."""
    today = dailies.current(voided.game)
    return bool(today and not today.voided)
