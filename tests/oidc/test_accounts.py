"""Whose account a person from the provider gets, and what they can do with it."""

import json
from datetime import timedelta
from urllib.parse import parse_qs, urlsplit

import pytest
from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount, SocialToken
from django.core.management import call_command

from apps.accounts.models import Invitation, User
from apps.accounts.moderation import set_suspended
from apps.leagues import members
from apps.oidc import links
from apps.oidc.claims import Claims
from apps.personal_data import deletion
from apps.play.models import Attempt
from tests.oidc.steps import NAME_PAGE, arrive, connect, join, set_off, signed_in_as
from tests.support.clients import Caller
from tests.support.contests import lobby
from tests.support.factories import PASSWORD, make_daily, make_user

pytestmark = pytest.mark.usefixtures("configure")


def test_a_newcomer_confirms_a_name_keeps_their_games_and_is_known_next_time(provider, guest):
    provider.add("1", preferred_username="zoë@example.org", email="Zoe@example.org")
    attempt = guest.call("attempts/", {"game": "summit"}).json()["id"]
    assert arrive(guest, "1").url == NAME_PAGE
    assert 'value="zoë"' in guest.get(NAME_PAGE).text
    assert not User.objects.exists()
    assert guest.post(NAME_PAGE, {"username": "Zoë"}).url == "/boards/"
    assert Attempt.objects.get(pk=attempt).user.username == "Zoë"
    assert arrive(again := Caller(), "1", "/archive/?month=3").url == "/archive/?month=3"
    assert signed_in_as(again) == "Zoë"


@pytest.mark.parametrize(
    ("claims", "name"),
    [
        ({"name": "Seán O’Brien"}, "SeánOBrien"),
        ({"preferred_username": "!!", "email": "bo+cards@example.org"}, "bocards"),
        ({"preferred_username": 7, "name": ["x"], "email": "nobody"}, ""),
        ({"nickname": "a\0b\ud800"}, "ab"),
    ],
)
def test_the_suggested_name_comes_from_the_claims(claims, name):
    assert Claims.read("1", claims).suggested_name() == name


def test_the_rules_for_names_hold(provider, guest, user):
    provider.add("2", preferred_username="ADA", name={"odd": 1})
    arrive(guest, "2")
    assert guest.get(NAME_PAGE).context["form"]["username"].value()[3:].isdigit()
    for name in ("Ada", "аda", "two words", ""):
        assert guest.post(NAME_PAGE, {"username": name}).context["form"].errors
    assert User.objects.count() == 1


def test_a_name_cannot_be_chosen_long_afterwards(guest, time_machine):
    arrive(guest, "slow")
    time_machine.shift(timedelta(minutes=31))
    assert guest.post(NAME_PAGE, {"username": "bo"}).url == "/accounts/login/?next=/boards/"


def test_two_devices_make_one_account(guest):
    arrive(guest, "twice")
    join("twice", "bo")
    guest.post(NAME_PAGE, {"username": "cy"})
    assert (signed_in_as(guest), User.objects.count()) == ("bo", 1)


@pytest.mark.parametrize(
    ("said", "is_verified"), [(True, True), ("true", True), ("false", False), (None, False)]
)
def test_an_address_is_verified_only_if_the_provider_says_so(provider, said, is_verified):
    provider.add("3", email="bo@example.org", email_verified=said)
    join("3", "bo")
    assert EmailAddress.objects.get(user__username="bo", primary=True).verified == is_verified


@pytest.mark.parametrize("was_verified", [True, False])
def test_a_matching_address_neither_takes_over_nor_locks_out(provider, user, was_verified):
    EmailAddress.objects.create(user=user, email="ada@example.org", verified=was_verified)
    provider.add("4", email="ADA@example.org", email_verified=True)
    assert signed_in_as(join("4", "bo")) == "bo"
    assert EmailAddress.objects.get(verified=True).user.username == ("bo", "ada")[was_verified]
    assert User.objects.get(pk=user.pk).check_password(PASSWORD)


def test_the_same_id_at_another_provider_is_someone_else_unless_it_has_moved(provider, guest):
    join("5", "bo")
    SocialAccount.objects.update(provider="https://old.example.org")
    assert arrive(guest, "5").url == NAME_PAGE
    call_command("shell", command=f"SocialAccount.objects.update(provider={provider.url!r})")
    arrive(guest, "5")
    assert signed_in_as(guest) == "bo"


def test_a_suspended_player_stays_out(guest):
    join("6", "bo")
    set_suspended(User.objects.get(), suspended=True)
    assert arrive(guest, "6").url == "/accounts/inactive/"
    assert not signed_in_as(guest)


def test_an_invitation_is_needed_and_used_once(settings):
    settings.INVITATION_ONLY = True
    token, first, second, stranger = Invitation.objects.create().token, *(Caller() for _ in "abc")
    for client in (first, second):
        assert "/oidc/login/" in client.get(f"/accounts/invitation/{token}/", follow=True).text
    arrive(second, "8")
    arrive(stranger, "9")
    join("7", "bo", first)
    for client in (second, stranger):
        assert client.post(NAME_PAGE, {"username": "cy"}).status_code == 403
    assert (User.objects.count(), Invitation.objects.get().uses_left) == (1, 0)
    assert arrive(stranger, "7").url == "/boards/"


def test_a_league_can_admit_newcomers(settings, user, guest):
    settings.INVITATION_ONLY = True
    league = members.create_league(user, "Ridge")
    league.admits_newcomers = True
    league.save()
    guest.get(f"/leagues/join/{league.invite_token}/")
    assert signed_in_as(join("10", "bo", guest)) == "bo"


def test_an_office_admits_all_at_its_provider_and_nobody_else(settings, configure, guest):
    settings.INVITATION_ONLY = settings.PRIVATE = True
    configure(ADMITS_ALL="on")
    assert "invitation" not in guest.get("/accounts/login/").text
    guest.post("/accounts/quick/", {"username": "cy"})
    guest.post(
        "/accounts/signup/", {"username": "cy", "password1": PASSWORD, "password2": PASSWORD}
    )
    join("11", "bo", guest)
    assert [user.username for user in User.objects.all()] == ["bo"]


@pytest.mark.parametrize("variables", [{}, {"ONLY": "on"}, {"ADMITS_ALL": "on"}])
def test_shared_links_offer_the_provider_and_come_back(settings, configure, user, guest, variables):
    configure(**variables)
    settings.INVITATION_ONLY = "ADMITS_ALL" in variables
    make_daily()
    league = members.create_league(user, "Ridge")
    for path in (
        "/daily/summit/",
        f"/races/{lobby(user).pk}/",
        f"/leagues/join/{league.invite_token}/",
    ):
        page = guest.get(path).text
        assert page.count(f'href="/accounts/oidc/login/?next={path}"') == 1
        assert ('name="username"' in page) == (not variables)


def test_next_stays_on_the_site(guest):
    join("12", "bo")
    assert arrive(guest, "12", "https://elsewhere.example/").url == "/"


def test_the_request_follows_the_site_address_and_uses_pkce(settings, guest):
    settings.SITE_URL = "https://cards.example.org"
    asked = parse_qs(urlsplit(set_off(guest)).query)
    assert asked["redirect_uri"] == ["https://cards.example.org/accounts/oidc/callback/"]
    assert asked["code_challenge_method"] == ["S256"]


def test_a_name_only_player_connects_and_is_no_longer_warned(guest):
    guest.post("/accounts/quick/", {"username": "bo"})
    assert "only key" in guest.get("/accounts/logout/").text
    page = connect(guest, "13").text
    assert "You can now sign in with Acme ID." in page
    assert "only key" not in page + guest.get("/accounts/logout/").text
    assert not User.objects.get().is_name_only
    assert guest.post("/accounts/oidc/disconnect/").status_code == 403
    assert "Sign in with Acme ID." in (
        Caller().post("/accounts/login/", {"login": "bo", "password": "guess"}).text
    )
    arrive(other := Caller(), "13")
    assert signed_in_as(other) == "bo"


def test_a_player_with_a_password_can_disconnect(caller, guest):
    connect(caller, "14")
    assert caller.post("/accounts/oidc/disconnect/").url == "/account/"
    assert arrive(guest, "14").url == NAME_PAGE


def test_an_identity_stays_with_its_player(caller):
    join("15", "bo")
    assert "already connected to another player" in connect(caller, "15").text
    assert SocialAccount.objects.get().user.username == "bo"


def test_a_link_cannot_connect(caller):
    assert caller.get("/accounts/oidc/connect/").status_code == 405
    assert set_off(caller) == "/boards/"


def test_the_identity_is_downloaded_and_deleted_and_no_token_is_kept(provider, guest, monkeypatch):
    provider.add("16", name="Bo Li", picture="https://example.org/bo.png")
    arrive(guest, "16")
    assert "token" not in str(dict(guest.session))
    guest.post(NAME_PAGE, {"username": "bo"})
    assert "token" not in str(dict(guest.session))
    assert not SocialToken.objects.exists()
    download = json.loads(guest.get("/account/export/everything/").getvalue())
    kept = {"subject": "16", "username": "", "name": "Bo Li", "email": "", "email_verified": False}
    assert download["account"]["identities"] == [{"issuer": provider.url} | kept]
    monkeypatch.setattr(deletion, "delete_some", lambda _: True)  # As for a long history.
    assert guest.post("/account/delete/", {"username": "bo"}).url == "/"
    assert arrive(guest, "16").url == NAME_PAGE


def expect_an_end_in_30_days(leaver, time_machine):
    time_machine.shift(timedelta(days=29))
    leaver.post("/accounts/oidc/connect/")  # It saves the session.
    assert signed_in_as(leaver) == "zoe"
    time_machine.shift(timedelta(days=2))
    assert not signed_in_as(leaver)


def test_a_leaver_cannot_keep_their_session_going(time_machine):
    expect_an_end_in_30_days(join("leaver", "zoe"), time_machine)


def test_nor_can_one_who_connected_an_account_by_name(time_machine):
    (leaver := Caller()).post("/accounts/quick/", {"username": "zoe"})
    connect(leaver, "leaver by name")
    expect_an_end_in_30_days(leaver, time_machine)


def test_nor_can_one_whose_password_was_switched_off(configure, time_machine):
    connect(leaver := Caller(make_user("zoe")), "leaver by password")
    configure(ONLY="on")
    time_machine.shift(timedelta(hours=2))
    assert signed_in_as(leaver) == "zoe"
    expect_an_end_in_30_days(leaver, time_machine)


@pytest.mark.parametrize("method", ["get", "post"])
def test_staying_away_does_not_put_off_the_end(configure, time_machine, method):
    connect(leaver := Caller(make_user("zoe")), f"leaver who comes back to {method}")
    configure(ONLY="on")
    time_machine.shift(timedelta(days=29))
    getattr(leaver, method)("/api/v1/me/")
    time_machine.shift(timedelta(days=2))
    assert not signed_in_as(leaver)


@pytest.mark.parametrize("earlier", [None, "ada"], ids=["a guest's", "another player's"])
def test_signing_in_by_link_in_an_old_session_gets_all_30_days(time_machine, earlier):
    user = join(f"comes by link after {earlier}", "zoe").get("/fairness/").wsgi_request.user
    set_off(browser := Caller())  # It stores a session.
    if earlier:
        browser.force_login(make_user(earlier))
    time_machine.shift(timedelta(days=40))
    browser.post(links.path_for(user))
    expect_an_end_in_30_days(browser, time_machine)


def test_a_visit_while_the_provider_was_unset_only_puts_off_the_end(
    configure, settings, time_machine
):
    leaver = join("leaver in a gap", "zoe")
    settings.OIDC = None
    assert signed_in_as(leaver) == "zoe"
    configure()
    time_machine.shift(timedelta(hours=2))
    assert signed_in_as(leaver) == "zoe"
    expect_an_end_in_30_days(leaver, time_machine)


def test_a_session_goes_on_once_it_is_the_only_key(settings, time_machine):
    player = join("stayer", "zoe")
    settings.OIDC = None
    for _ in range(2):
        time_machine.shift(timedelta(days=29))
        assert signed_in_as(player) == "zoe"
