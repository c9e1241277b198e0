import threading
from datetime import timedelta

from apps.chats.models import Chat, digest_of
from apps.chats.tasks import post_news
from apps.core import clock


def make_chat(address, **fields):
    usual = {"service": "JSON", "since": clock.now() - timedelta(minutes=5)}
    return Chat.objects.create(stored_address=address, digest=digest_of(address), **usual | fields)


def sweep():
    """Does what the worker would, and waits for every chat's answer."""
    post_news()
    for thread in threading.enumerate():
        if thread.name == "post":
            thread.join()
