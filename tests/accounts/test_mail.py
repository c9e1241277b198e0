import re
import socket
from datetime import timedelta

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.handlers import Message

from apps.accounts import mail
from apps.accounts.models import Email
from apps.accounts.players import Player
from apps.accounts.tasks import send_mail
from apps.core import clock
from apps.core.queueing import enqueue_once
from apps.play import starts
from tests.support.clients import Caller
from tests.support.factories import PASSWORD, make_user
from tests.support.servers import free_port
from tests.support.waiting import eventually

SEND = "django.core.mail.backends.locmem.EmailBackend.send_messages"


@pytest.fixture
def ada(db):
    user = make_user("ada", email="ada@example.org")
    user.emailaddress_set.create(email=user.email, primary=True, verified=True)
    return user


def ask_for_reset(**headers):
    reply = Caller().post(
        "/accounts/password/reset/", {"email": "ada@example.org"}, headers=headers
    )
    assert reply.status_code == 302


def refuse(*_):
    raise ConnectionRefusedError


def test_the_worker_sends_mail_and_keeps_no_copy(worker, ada, mailoutbox):
    ask_for_reset()
    eventually(lambda: mailoutbox and not Email.objects.exists())
    assert [message.to for message in mailoutbox] == [["ada@example.org"]]


def test_a_silent_mail_server_holds_up_neither_sign_in_nor_a_hint(worker, ada, settings):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = silent.getsockname()
        settings.EMAIL_TIMEOUT = 120
        silent.settimeout(30)
        for _ in range(3):
            ask_for_reset()
        with silent.accept()[0]:
            guest = Caller()
            guest.post("/accounts/login/", {"login": "ada", "password": PASSWORD})
            route = f"attempts/{starts.practise_seed(Player(ada.pk), 'summit', 'a').pk}/hint/"
            eventually(lambda: guest.call(route).json()["hint"], 90)
            assert Email.objects.count() == 3
            silent.close()


def test_mail_is_sent_once_when_the_server_is_back(
    ada, delivered, monkeypatch, time_machine, caplog
):
    time_machine.move_to(ada.date_joined)
    ask_for_reset()
    with monkeypatch.context() as patch:
        patch.setattr(SEND, refuse)
        assert delivered() == []
    assert "ConnectionRefusedError" in caplog.text
    assert delivered() == []
    for _ in range(2):
        time_machine.shift(timedelta(hours=1))
        assert len(delivered()) == 1


def test_a_real_smtp_server_gets_the_mail_after_it_was_away(worker, ada, settings, caplog):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    received = []

    class Inbox(Message):
        def handle_message(self, message):
            received.append(message)

    ask_for_reset()
    eventually(lambda: "ConnectionRefusedError" in caplog.text)
    server = Controller(Inbox(), settings.EMAIL_HOST, settings.EMAIL_PORT, ready_timeout=60)
    server.start()
    try:
        Email.objects.update(due_at=clock.now())
        eventually(lambda: enqueue_once(send_mail) or not Email.objects.exists())
    finally:
        server.stop()
    [message] = received
    assert message["To"] == "ada@example.org"
    [link] = re.findall(r"http://\S+", message.get_payload(decode=True).decode())
    assert "Choose a new password</h1>" in Caller().get(link, follow=True).text


def test_asking_for_a_link_again_always_says_what_happened(user):
    user.emailaddress_set.create(email="ada@example.org")
    caller, form = Caller(user), {"email": "ada@example.org", "action_send": ""}
    first, second = (caller.post("/accounts/email/", form, follow=True).text for _ in range(2))
    assert ("We are sending a link" in first, "Nothing was sent" in first) == (True, False)
    assert ("We are sending a link" in second, "Nothing was sent" in second) == (False, True)
    assert Email.objects.count() == 1


def test_mail_that_always_fails_is_given_up(ada, delivered, monkeypatch, time_machine):
    time_machine.move_to(ada.date_joined)
    monkeypatch.setattr(SEND, refuse)
    ask_for_reset()
    for _ in range(mail.MOST_TRIES):
        assert Email.objects.exists()
        delivered()
        time_machine.shift(timedelta(days=1))
    assert not Email.objects.exists()


@pytest.mark.parametrize("host", ["localhost:9", "CARDS.example.org:81"])
def test_emailed_links_follow_the_sites_address(ada, delivered, settings, host):
    settings.SITE_URL = "http://cards.example.org"
    settings.ALLOWED_HOSTS = ["cards.example.org", "localhost"]
    ask_for_reset(Host=host)
    form = {"username": "bo", "email": "bo@example.org", "password1": PASSWORD}
    Caller().post("/accounts/signup/", form | {"password2": PASSWORD}, headers={"Host": host})
    assert len(delivered()) == 2
    for message in delivered():
        assert "http://cards.example.org/accounts/" in message.body
        assert host.lower() not in message.body.lower()
