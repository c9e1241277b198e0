"""Making and revoking tokens under Account."""

import re
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core.cache import cache

from apps.accounts.models import Token, User
from apps.accounts.tokens import MOST_TOKENS
from tests.support.clients import Caller
from tests.support.factories import make_user
from tests.support.tokens import Program, bearing, token_for

READABLE_CACHE = "django.core.cache.backends.locmem.LocMemCache"
PAGE = "/account/tokens/"


def hidden_fields(response):
    return dict(re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', response.text))


def filled_in(caller, **fields):
    return hidden_fields(caller.get(PAGE)) | {"name": "Chat bot", "scope": "read"} | fields


def secret_in(response):
    return found[0] if (found := re.search(r"dst_\w+", response.text)) else None


def test_a_token_is_shown_once_and_kept_nowhere(caller, caplog, settings):
    settings.CACHES = settings.CACHES | {"default": {"BACKEND": READABLE_CACHE}}
    caplog.set_level("DEBUG")
    made = caller.post(PAGE, filled_in(caller))
    secret = secret_in(made)
    assert Caller(headers=bearing(secret)).read("me/").json()["scope"] == "read"
    assert "no-store" in made["Cache-Control"]
    listed = caller.get(PAGE)
    assert "Chat bot" in listed.text
    assert "Last used on" in listed.text
    sessions = [session.get_decoded() for session in Session.objects.all()]
    kept = listed.text, list(Token.objects.values()), sessions, cache._cache, caplog.text
    assert secret not in repr(kept)
    assert set(made.cookies) <= {"csrftoken"}


def test_a_double_press_makes_one_and_shows_it_but_a_later_reload_does_not(caller, time_machine):
    form = filled_in(caller)
    first, second = (secret_in(caller.post(PAGE, form)) for _ in range(2))
    assert first == second is not None
    time_machine.shift(timedelta(minutes=2))
    reloaded = caller.post(PAGE, form, follow=True)
    assert (secret_in(reloaded), Token.objects.count()) == (None, 1)
    assert "shown only once" in reloaded.text


def test_the_same_form_cannot_bring_back_a_revoked_secret(caller):
    secret = secret_in(caller.post(PAGE, form := filled_in(caller)))
    caller.post(f"{PAGE}{Token.objects.get().pk}/revoke/")
    caller.post(PAGE, form)
    assert Caller(headers=bearing(secret)).read("me/").status_code == 403


def test_a_play_token_comes_only_after_a_warning(caller):
    warning = caller.post(PAGE, filled_in(caller, scope="play"))
    assert "cannot be undone" in warning.text
    assert not Token.objects.exists()
    assert not User.objects.get().is_bot
    secret = secret_in(caller.post(PAGE, hidden_fields(warning)))
    me = Caller(headers=bearing(secret)).read("me/").json()
    assert (me["player"], me["scope"], me["is_bot"]) == ("ada", "play", True)


def test_one_revokes_only_ones_own(caller):
    program = Program(make_user("ben"))
    caller.post(f"{PAGE}{Token.objects.get().pk}/revoke/")
    assert caller.post(f"{PAGE}{10**30}/revoke/").status_code == 302
    assert program.read("me/").status_code == 200


def test_a_token_cannot_make_tokens(user):
    program = Caller(headers=bearing(token_for(user, "play")))
    assert program.post(PAGE, {"name": "More", "scope": "read"}).url.startswith("/accounts/login/")
    assert Token.objects.count() == 1


def test_their_number_is_bounded(caller):
    form = filled_in(caller)
    for _ in range(MOST_TOKENS):
        token_for(caller.user)
    assert "Revoke one first" in caller.post(PAGE, form, follow=True).text
    assert Token.objects.count() == MOST_TOKENS


@pytest.mark.parametrize("name", ["", " \u200b ", "a\x00b", "a\x07b", "x" * 61])
def test_a_bad_name_is_refused_beside_its_field(caller, name):
    assert "errorlist" in caller.post(PAGE, filled_in(caller, name=name)).text
    assert not Token.objects.exists()


def test_a_name_stays_text(caller):
    assert "<b>" not in caller.post(PAGE, filled_in(caller, name=" Zoë’s  <b>bot ")).text
    assert "Zoë’s &lt;b&gt;bot" in caller.get(PAGE).text
