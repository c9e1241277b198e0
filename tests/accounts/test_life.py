import re
from datetime import timedelta

from allauth.account.models import EmailAddress

from apps.accounts.models import Invitation, User
from apps.core import clock
from tests.support.clients import Caller
from tests.support.factories import PASSWORD, make_user

NEW = {"password1": "a different long one", "password2": "a different long one"}


def sign_up(client, name, **more):
    form = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    return client.post("/accounts/signup/", form | more)


def link_in(text):
    return re.search(r"/accounts/[\w/:-]+/", text)[0]


def has_password(name, password):
    return User.objects.get(username=name).check_password(password)


def test_sign_up_change_password_out_and_in(guest):
    sign_up(guest, "ada")
    guest.post("/accounts/password/change/", {"oldpassword": PASSWORD, **NEW})
    guest.post("/accounts/logout/")
    guest.post("/accounts/login/", {"login": "ada", "password": PASSWORD})
    assert "_auth_user_id" not in guest.session
    guest.post("/accounts/login/", {"login": "ada", "password": NEW["password1"]})
    assert "_auth_user_id" in guest.session


def test_an_email_address_is_verified_and_resets_the_password(guest, delivered):
    sign_up(guest, "ada", email="Ada@Example.org")
    guest.post(link_in(delivered()[0].body))
    assert EmailAddress.objects.get().verified

    stranger = Caller()
    stranger.post("/accounts/password/reset/", {"email": "ada@example.org"})
    stranger.post(stranger.get(link_in(delivered()[1].body)).url, NEW)
    assert has_password("ada", NEW["password1"])


def test_sign_up_by_invitation_only(db, settings):
    settings.INVITATION_ONLY = True
    link = f"/accounts/invitation/{Invitation.objects.create(uses_left=2).token}/"
    sign_up(Caller(), "uninvited")
    invited = {name: Caller() for name in ("first", "second", "third")}
    for client in invited.values():
        assert client.get(link).url == "/accounts/signup/"
    for name, client in invited.items():
        sign_up(client, name)
    assert sorted(User.objects.values_list("username", flat=True)) == ["first", "second"]
    assert Caller().get(link).status_code == 403


def test_an_invitation_expires(guest):
    invitation = Invitation.objects.create(expires_at=clock.now() - timedelta(seconds=1))
    assert guest.get(f"/accounts/invitation/{invitation.token}/").status_code == 403


def test_a_superuser_issues_a_reset_link_that_works_once(user, guest):
    root = Caller(make_user("root", is_staff=True, is_superuser=True))
    action = {"action": "issue_reset_link", "_selected_action": user.pk}
    page = root.post("/admin/accounts/user/", action, follow=True)
    link = re.search(r"/accounts/password/reset/key/[\w-]+/", page.text)[0]
    guest.post(guest.get(link).url, NEW)
    assert has_password("ada", NEW["password1"])
    assert Caller().get(link, follow=True).context["token_fail"]


def test_guessing_passwords_is_throttled(user, guest):
    for _ in range(10):
        guest.post("/accounts/login/", {"login": "ada", "password": "a guess"})
    page = guest.post("/accounts/login/", {"login": "ada", "password": PASSWORD})
    assert "Too many failed login attempts" in page.text


def test_respelling_a_name_does_not_escape_the_throttle(user, guest):
    for count in range(10):
        guest.post("/accounts/login/", {"login": "ada" + "\u200b" * count, "password": "a guess"})
    page = guest.post("/accounts/login/", {"login": "ａda", "password": PASSWORD})
    assert "Too many failed login attempts" in page.text


def test_respelling_the_host_does_not_escape_the_throttle(user, guest):
    for port in range(1, 11):
        guess = {"login": "ada", "password": "a guess"}
        guest.post("/accounts/login/", guess, headers={"Host": f"LOCALHOST:{port}"})
    page = guest.post("/accounts/login/", {"login": "ada", "password": PASSWORD})
    assert "Too many failed login attempts" in page.text
