from django.contrib import admin
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _

from apps.core import brand
from apps.staff import first_run
from apps.staff.admin import (
    accounts,
    actions,
    attempts,
    challenges,
    chats,
    club,
    leagues,
    races,
    scouting,
)

__all__ = [
    "accounts",
    "actions",
    "attempts",
    "challenges",
    "chats",
    "club",
    "leagues",
    "races",
    "scouting",
]

admin.site.site_header = admin.site.site_title = lazy(brand.name, str)()
admin.site.index_title = _("Deals and moderation")
admin.site.enable_nav_sidebar = False
admin.site.index_template = "staff/index.html"
admin.site.index = first_run.before(admin.site.index)  # type: ignore[method-assign]
# It would bypass the services that keep boards right, and the log.
admin.site.disable_action("delete_selected")
