"""Chats that fail, stall, or are swept twice at once."""

import pytest
from django.db import IntegrityError

from apps.chats import news, outbox, services
from apps.chats.models import Post
from apps.chats.tasks import post_news
from apps.core import clock
from tests.chats.steps import make_chat, sweep
from tests.support.chats import SECRET, ChatEndpoint
from tests.support.factories import make_special
from tests.support.waiting import at_once, eventually


def test_sweeps_at_once_post_once(chat, endpoint):
    make_special()
    at_once(*[post_news] * 4)
    sweep()
    assert len(endpoint.posts) == 1
    post = Post.objects.get()
    post.pk = None
    with pytest.raises(IntegrityError):
        post.save()


def test_a_failure_is_retried_ever_later_and_then_given_up(chat, endpoint, wait, log):
    endpoint.status, rests = 503, []
    make_special()
    sweep()
    while due_at := Post.objects.get().due_at:
        rests.append((due_at - clock.now()).seconds)
        wait(seconds=rests[-1] - 1)
        sweep()
        assert len(endpoint.posts) == len(rests)
        wait(seconds=1)
        sweep()
    assert rests == [30, 60, 120, 240, 480, 960, 1920, 3840]
    post = Post.objects.get()
    assert (post.state, post.cause, post.status) == ("failed", "busy", 503)
    assert "HTTP 503" in log.getvalue()
    assert SECRET not in log.getvalue()

    endpoint.status = 200
    for _ in range(2):
        news.try_again(chat, post.pk)
        sweep()
    assert (Post.objects.get().state, len(endpoint.posts)) == ("sent", 10)


def test_each_failure_has_its_cause(wait, endpoint, other_endpoint, monkeypatch):
    monkeypatch.setattr(services, "PATIENCE_SECONDS", 1)
    endpoint.status = 404
    other_endpoint.awake.clear()
    with ChatEndpoint() as gone:
        pass
    causes = {
        f"{endpoint.address}?optional=yes&retry=3": "denied",
        f"mmost://{endpoint.host}/abcdef": "denied",
        other_endpoint.address: "silent",
        gone.address: "unreachable",
        f"mailto://{gone.host}?from=a@example.org&to=b@example.org": "unreachable",
        "nonsense": "unusable",
    }
    for address in causes:
        news.send_test(make_chat(address))
    sweep()
    assert dict(Post.objects.values_list("chat__stored_address", "cause")) == causes
    assert len(endpoint.posts) == 2


def test_silent_chats_hold_up_neither_the_worker_nor_another_chat(wait, endpoint, other_endpoint):
    other_endpoint.awake.clear()
    for number in range(12):
        make_chat(f"{other_endpoint.address}/{number}")
    well = make_chat(endpoint.address)
    make_special()
    post_news()
    eventually(lambda: well.posts.get().state == "sent")
    assert Post.objects.filter(state="sending").count() == 12
    other_endpoint.awake.set()
    sweep()
    assert (Post.objects.filter(state="sent").count(), len(other_endpoint.posts)) == (13, 12)


def test_a_post_whose_worker_died_is_sent_by_another(chat, endpoint, wait):
    news.send_test(chat)
    Post.objects.update(state="sending", tries=1, due_at=clock.now() + outbox.LOST_AFTER)
    sweep()
    assert not endpoint.posts
    wait(minutes=5)
    sweep()
    assert len(endpoint.posts) == 1


def test_old_posts_are_purged_and_not_posted_again(chat, endpoint, wait):
    make_special(closes_at=clock.now() + 2 * outbox.KEPT)
    sweep()
    wait(days=31)
    sweep()
    sweep()
    assert (Post.objects.count(), len(endpoint.posts)) == (0, 1)
