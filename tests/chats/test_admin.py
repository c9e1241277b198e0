"""Adding a chat, in the admin and through DAILY_SUMMIT_ANNOUNCE."""

import pytest
from django.contrib.admin.models import LogEntry
from django.core import checks

from apps.chats.models import Chat, Post
from apps.core import clock
from apps.staff.models import StaffAction
from config import environment
from tests.chats.steps import sweep
from tests.support.chats import SECRET
from tests.support.clients import Caller
from tests.support.factories import make_special, make_user

CHATS = "/admin/chats/chat/"


@pytest.fixture
def admin(db):
    return Caller(make_user("keeper", is_staff=True, is_superuser=True))


def save(admin, address, page="add/", **fields):
    form = {"new_address": address, "language": "en", "special": "on", **fields}
    return admin.post(CHATS + page, form, follow=True)


def test_a_chat_is_added_and_tested_and_its_address_is_never_shown(wait, admin, endpoint, log):
    endpoint.status = 403
    page = save(admin, f' "{endpoint.address}"\n', _test="")
    assert "Waiting to be sent" in page.text
    assert "refresh" in page.text
    sweep()
    chat, post = Chat.objects.get(), Post.objects.get()
    posts = f"{CHATS}{chat.pk}/posts/"
    failed = admin.get(posts).text
    assert "does not know or accept" in failed
    assert "HTTP 403" in failed
    assert "refresh" not in failed
    assert "Not delivered" in admin.get(CHATS).text

    endpoint.status = 200
    save(admin, "", f"{chat.pk}/change/", name="Lounge")
    admin.post(posts, {"do": "try_again", "post": post.pk})
    sweep()
    assert "Delivered" in admin.get(posts).text
    assert len(endpoint.posts) == 2

    save(admin, f"{endpoint.address}/new", f"{chat.pk}/change/")
    assert Chat.objects.get().address == f"{endpoint.address}/new"
    pages = ["", *(f"{chat.pk}/{page}/" for page in ("change", "history", "delete", "posts"))]
    shown = [admin.get(CHATS + page).text for page in pages]
    logs = [*LogEntry.objects.values(), *StaffAction.objects.values(), log.getvalue()]
    assert SECRET not in str([page.text, shown, logs])
    assert admin.get(f"{CHATS}?stored_address__startswith=j").status_code == 400


def test_two_presses_send_one_test(chat, admin, endpoint):
    for token in "ab":
        admin.post(f"{CHATS}{chat.pk}/posts/", {"do": "test", "csrfmiddlewaretoken": token})
    sweep()
    assert len(endpoint.posts) == 1


def test_a_failure_stays_in_view_while_its_next_try_is_due(chat, admin, endpoint, wait):
    endpoint.status = 500
    make_special(opens_at=clock.now())
    sweep()
    wait(seconds=45)
    page = admin.get(f"{CHATS}{chat.pk}/posts/").text
    assert "HTTP 500" in page
    assert "Try again now" in page


def test_posts_that_no_worker_takes_say_so(chat, admin, wait):
    admin.post(f"{CHATS}{chat.pk}/posts/", {"do": "test"})
    wait(minutes=2)
    assert "worker is running" in admin.get(f"{CHATS}{chat.pk}/posts/").text


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        (SECRET, "begins like"),
        (f"json://127.0.0.1/a {SECRET}", "one address"),
        (f"json://127.0.0.1/a,json://127.0.0.1/{SECRET}", "one address"),
        (f"slak://{SECRET}", "no such service"),
        (f"file:///{SECRET}", "no such service"),
        (f"https://127.0.0.1/{SECRET}", "does not know this webhook"),
        (f"discord://{SECRET}", "this Discord address"),
        (f"json://[{SECRET}", "this JSON address"),
        *((f"{scheme}://{SECRET}", "server itself") for scheme in ("SysLog", "dbus", "windows")),
        (f"workflows://127.0.0.1/a/{SECRET}?template=card.json", "server’s files"),
        (f"discord://1/{SECRET}?a=b;%54emplate=card.json", "server’s files"),
        (f"https://discord.com/api/webhooks/1/{SECRET}?template=card.json", "server’s files"),
        (f"mailto://a:{SECRET}@127.0.0.1?pgpprv=key.asc", "server’s files"),
    ],
)
def test_a_bad_address_is_refused_with_its_cause(admin, settings, log, address, cause):
    page = save(admin, address).text
    settings.ANNOUNCE = ["json://127.0.0.1", address]
    [error] = checks.run_checks()
    assert cause in page
    assert cause in error.msg
    assert error.msg.startswith("DAILY_SUMMIT_ANNOUNCE, address 2: ")
    assert SECRET not in page + error.msg + log.getvalue()
    assert not Chat.objects.exists()


def test_a_webhook_is_taken_as_its_service_gives_it_and_only_once(admin):
    webhook = "https://hooks.slack.com/services/TEAM/HOOK/key"
    save(admin, webhook)
    assert "already posts" in save(admin, webhook).text
    assert str(Chat.objects.get()) == "Slack"


def test_a_leagues_owner_cannot_add_a_chat(league, caller):
    assert save(caller, "json://127.0.0.1", league=league.pk).status_code == 403
    assert not Chat.objects.exists()


@pytest.mark.parametrize(
    "typed",
    ["{} {}", "{},{}", " {} , {}, ", "{};{}", "{}\r\n{}\n", "'{}', {}", "{0} {1} {0}"],
)
def test_the_setting_is_read_as_operators_type_it(monkeypatch, typed):
    addresses = ["mailto://host?to=a@example.org,b@example.org", "json://host/?next=https://a"]
    monkeypatch.setenv("DAILY_SUMMIT_ANNOUNCE", typed.format(*addresses))
    assert environment.addresses("DAILY_SUMMIT_ANNOUNCE") == addresses


def test_the_settings_chats_come_and_go_with_it(wait, admin, settings, endpoint, league):
    settings.ANNOUNCE = [endpoint.address]
    sweep()
    chat = Chat.objects.get()
    assert "DAILY_SUMMIT_ANNOUNCE (1)" in admin.get(f"{CHATS}{chat.pk}/change/").text
    assert admin.get(f"{CHATS}{chat.pk}/delete/").status_code == 403
    save(admin, "json://127.0.0.1/other", f"{chat.pk}/change/", name="Lounge", league=league.pk)
    assert list(Chat.objects.values_list("name", "league", "stored_address")) == [
        ("Lounge", None, "")
    ]
    make_special()
    sweep()
    assert len(endpoint.posts) == 1
    settings.ANNOUNCE = []
    sweep()
    assert not Chat.objects.exists()
