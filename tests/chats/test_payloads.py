"""Typed text stays text in what Apprise really builds. Nothing here leaves the process."""

import json
import re
import smtplib
from email import message_from_string, policy
from unittest.mock import MagicMock

import pytest
import requests
from apprise.url import URLBase

from apps.chats import services, wording
from apps.chats.inert import inert
from apps.chats.models import Post
from apps.core import brand, clock
from apps.leagues.models import League
from tests.chats.steps import make_chat
from tests.support.factories import make_special

SLACK = "slack://TEAM/HOOK/key"
DISCORD = f"discord://{'1' * 24}/{'t' * 64}"
TELEGRAM = "tgram://1:key/100"
MATRIX = f"matrix://user:{'t' * 64}@127.0.0.1?mode="
ADDRESSES = [
    *(SLACK, f"{SLACK}?blocks=yes", f"{SLACK}?format=markdown"),
    *(DISCORD, f"{DISCORD}?format=markdown", f"{DISCORD}?emojis=yes"),
    "workflows://127.0.0.1:443/abcdef/signature",
    *(TELEGRAM, f"{TELEGRAM}?format=markdown"),
    *(f"{MATRIX}matrix", f"{MATRIX}slack", f"{MATRIX}matrix&format=html"),
    "mmost://127.0.0.1/abcdef",
    "gchat://workspace/key/token",
    "mailto://127.0.0.1?from=a@example.org&to=b@example.org",
    "json://127.0.0.1",
]
ACTIVE = [
    *("@everyone", "@here", "<!channel>", "<@U1>", "<@&1>", "<at>ada</at>", "@ada:evil.org"),
    *("*evil*", "_evil_", "__evil__", "~evil~", "`evil`", "||evil||", "$evil$", "#evil", "~evil"),
    *("[evil](y)", "https://evil", "evil.com", "evil.\u200dcom", "10.1.2.3", "/evil", ":smile:"),
    *("<b>evil</b>", "&lt;evil", "&#64;evil", "\\u0040evil"),
    *("\u202eevil", "\u2066evil", "\nevil", "\revil", "\u2028evil", "\x85evil", "\x1bevil"),
]


@pytest.fixture
def payloads(monkeypatch):
    """Each text that would have gone out."""
    texts = []

    def keep(value):
        if isinstance(value, str):
            texts.append(value)
        elif isinstance(value, dict | list):
            for each in value.values() if isinstance(value, dict) else value:
                keep(each)

    def answer(session, request, **_):
        keep(json.loads(request.body))
        reply = requests.Response()
        reply.status_code, reply._content = 200, b"ok" if "slack.com" in request.url else b"{}"
        return reply

    def sendmail(sender, to, raw):
        email = message_from_string(raw, policy=policy.default)
        keep([str(email["Subject"]), email.get_body().get_content()])

    monkeypatch.setattr(requests.Session, "send", answer)
    monkeypatch.setattr(smtplib, "SMTP", lambda *_, **__: MagicMock(sendmail=sendmail))
    monkeypatch.setattr(URLBase, "throttle", lambda *_, **__: None)
    return texts


@pytest.mark.parametrize("address", ADDRESSES)
def test_no_name_or_title_acts_in_any_chat(db, user, settings, payloads, address):
    settings.SITE_URL = "https://cards.example.org"
    chat = make_chat(address, league=League.objects.create(owner=user))
    special = make_special()

    def posted(typed):
        payloads.clear()
        brand.adopt(brand.Brand(name=typed))
        chat.league.name = special.title = typed
        special.save()
        post = Post(chat=chat, kind="special", subject=special.pk, stale_at=clock.now())
        services.send(address, wording.message_for(post))
        return " ".join(payloads)

    def signs(text):
        """Those that mean something in some chat, less the escapes that Apprise adds."""
        return re.sub(
            r"[^@<>*_~`|$#\[\]:/.&\n\r\x1b\x85\u2028\u202e\u2066😄]", "", text.replace("&nbsp;", "")
        )

    plain = posted("plain")
    assert "caronc/apprise/raw" not in plain
    assert "https://cards.example.org/" in plain.replace("\\", "")
    for start in range(0, len(ACTIVE), 5):
        typed = " ".join(ACTIVE[start : start + 5])
        # A colon that ends a word is left, since nothing opens it.
        text = posted(f"x {typed} x").replace("smile:", "smile")
        assert signs(text) == signs(plain), (typed, text)
    ordinary = posted("ana_b José").replace("\\", "").replace("&nbsp;", " ")
    assert ordinary.count("ana_b José") >= 3


@pytest.mark.parametrize(
    "typed",
    [
        *("ana_b", "José", "Jean-Luc", "山田", "R&D", "Q3: the final!", "Cup #12 (18:30)"),
        *("Cards @ work", "and/or", "St. Mary’s", "v1.5", "👩\u200d💻"),
    ],
)
def test_ordinary_text_is_left_as_it_is(typed):
    assert inert(typed) == typed


def test_a_name_that_runs_leftwards_keeps_its_joiner_and_its_place():
    assert inert("می\u200cروم") == "می\u200cروم\u200e"
