from datetime import timedelta
from functools import cached_property
from typing import Any

from django.conf import settings
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from apps.chats import news
from apps.chats.models import Chat, State
from apps.core import clock
from apps.core.refusals import Malformed
from apps.staff.views.base import StaffPage

POSTS_SHOWN = 50
# Two sweeps.
OVERDUE_AFTER = timedelta(minutes=1)


class PostsPage(StaffPage):
    """What became of a chat's posts."""

    template = "staff/posts.html"
    buttons = ("test", "try_again")

    @cached_property
    def chat(self) -> Chat:
        return get_object_or_404(Chat, pk=self.kwargs["id"])

    def context(self) -> dict[str, Any]:
        posts = list(self.chat.posts.all()[:POSTS_SHOWN])
        overdue = self.chat.posts.filter(
            state=State.WAITING, due_at__lt=clock.now() - OVERDUE_AFTER
        )
        return {
            "title": _("Posts to %(chat)s") % {"chat": self.chat},
            "chat": self.chat,
            "posts": posts,
            "is_under_way": any(post.is_under_way for post in posts),
            "is_overdue": overdue.exists(),
            "has_public_address": bool(settings.SITE_URL),
        }

    def test(self) -> None:
        news.send_test(self.chat)

    def try_again(self) -> None:
        post_id = self.request.POST.get("post", "")
        if not post_id.isdecimal():
            raise Malformed(_("This page has no such button."))
        news.try_again(self.chat, int(post_id[:18]))
