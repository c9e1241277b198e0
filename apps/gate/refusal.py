from django.utils.translation import gettext as _

from apps.core.refusals import Forbidden


def private_site() -> Forbidden:
    return Forbidden(_("This site is private. Sign in, or send an API token."))
