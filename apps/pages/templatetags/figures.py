from decimal import Decimal

from django import template
from django.template.defaultfilters import floatformat

register = template.Library()


@register.filter
def figure(number: Decimal | int) -> str:
    """An average or a share, to two decimals unless it is whole: 35.20, 52 or 1,080."""
    return floatformat(number, "-2g")
