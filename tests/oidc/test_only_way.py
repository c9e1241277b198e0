"""A site with no other way in, and the link that gets its admin in all the same."""

import re
from datetime import timedelta
from io import StringIO
from urllib.parse import urlsplit

import pytest
from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.core.management import CommandError, call_command

from apps.accounts.models import User
from apps.accounts.moderation import set_suspended
from apps.leagues import members
from tests.oidc.steps import arrive, connect, signed_in_as
from tests.support.clients import Caller
from tests.support.contests import lobby
from tests.support.factories import PASSWORD, make_daily, make_user
from tests.support.ports import free_port

NEW = "another good password"
FIELDS = {"password": PASSWORD, "oldpassword": PASSWORD, "old_password": PASSWORD} | dict.fromkeys(
    ("password1", "password2", "new_password1", "new_password2"), NEW
)


@pytest.fixture(autouse=True)
def _only(configure):
    configure(ONLY="on")


@pytest.fixture
def root(db):
    return make_user("root", is_staff=True, is_superuser=True)


def link_for(name):
    call_command("signin", name, stdout=(printed := StringIO()))
    return urlsplit(printed.getvalue().strip()).path


def test_no_form_lets_a_guest_in(user, guest):
    key = f"{user_pk_to_url_str(user)}-{default_token_generator.make_token(user)}"
    for path in (
        "/accounts/login/",
        "/accounts/signup/",
        "/accounts/quick/",
        "/accounts/password/reset/",
        f"/accounts/password/reset/key/{key}/",
        "/admin/login/",
        "/races/",
        "/races/new/",
        f"/races/{lobby(user).pk}/",
        f"/challenges/{make_daily().pk}/play/",
        f"/leagues/join/{members.create_league(user, 'Ridge').invite_token}/",
    ):
        assert not re.search('type="password"|name="username"', guest.get(path, follow=True).text)
        guest.post(path, FIELDS | {"login": "ada", "username": "bo", "race": "summit"})
        assert not signed_in_as(guest), path
    assert User.objects.get().check_password(PASSWORD)


def test_leagues_offer_a_guest_only_the_provider(guest):
    main = guest.get("/leagues/").text.partition("<main")[2].partition("</main>")[0]
    assert re.findall(r'href="(/accounts/[^?"]+)', main) == ["/accounts/oidc/login/"]


def test_no_form_takes_a_password_from_an_admin(root, user):
    admin = Caller(root)
    for path in (
        "/accounts/password/change/",
        "/accounts/password/set/",
        "/accounts/reauthenticate/",
        "/admin/login/",
        "/admin/password_change/",
        "/admin/accounts/user/add/",
        f"/admin/accounts/user/{user.pk}/password/",
    ):
        reply = admin.post(path, FIELDS | {"username": "ada"})
        assert "everyone signs in with Acme ID" in reply.text, path
    for path in ("/account/", "/admin/accounts/user/", f"/admin/accounts/user/{user.pk}/change/"):
        assert not re.search(r"password[/_]|reset_link", admin.get(path).text), path


def test_a_password_no_longer_counts_as_a_way_in(caller, user):
    assert "Connect Acme ID first?" in caller.get("/accounts/logout/").text
    connect(caller, "1")
    assert not user.is_name_only
    assert caller.post("/accounts/oidc/disconnect/").status_code == 403
    assert caller.post("/account/delete/", {"username": "ada"}).url == "/"


def test_the_first_admin_gets_in_by_a_link_and_then_by_the_provider(settings, root, guest):
    settings.INVITATION_ONLY = settings.PRIVATE = True
    link = link_for("ROOT")
    assert "root" in guest.get(link).text
    assert guest.post(link).url == "/account/"
    connect(guest, "2")
    assert Caller().post(link).status_code == 403
    arrive(later := Caller(), "2")
    assert later.get("/admin/accounts/user/").status_code == 200


def test_a_link_needs_no_provider(configure, root, guest):
    configure(ONLY="on", URL=f"http://127.0.0.1:{free_port()}")
    guest.post(link_for("root"))
    assert guest.get("/admin/accounts/user/").status_code == 200


def test_a_link_ends_with_time_or_a_suspension(user, root, guest, time_machine):
    old = link_for("root")
    time_machine.shift(timedelta(hours=25))
    suspended = link_for("ada")
    set_suspended(user, suspended=True)
    for name, reason in (("ada", "suspended"), ("nobody", "No player")):
        with pytest.raises(CommandError, match=reason):
            link_for(name)
    set_suspended(user, suspended=False)
    for link in (old, suspended, link_for("root")[:-2] + "/"):
        assert guest.post(link).status_code == 403
