from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection

from apps.accounts.models import Invitation
from apps.core import brand
from apps.staff.models import StaffAction
from tests.support.clients import Caller
from tests.support.clubs import SET_UP, Admin, plain
from tests.support.factories import make_organiser
from tests.support.provider import read_setting

migration = import_module("apps.club.migrations.0002_sites_in_use")


def landing(user, **fields):
    user.set_password("a long password")
    user.save()
    form = {"login": user.username, "password": "a long password"} | fields
    return Caller().post("/accounts/login/", form)["Location"]


def test_a_new_admin_is_led_there_and_nobody_else(admin, user):
    assert admin.get("/admin/")["Location"] == SET_UP
    admin.get(SET_UP)
    assert SET_UP in admin.get("/admin/").text
    assert landing(admin.user) == SET_UP
    assert landing(admin.user, next="/races/") == "/races/"
    organiser = make_organiser()
    assert landing(user) == landing(organiser) == "/"
    assert SET_UP not in Caller(organiser).get("/admin/").text
    assert Caller(organiser).post(SET_UP, {"do": "save", "name": "Mine"}).status_code == 403


@pytest.mark.parametrize("button", ["skip", "save", "finish"])
def test_once_it_is_dealt_with_nobody_is_led_there(admin, button):
    admin.press(button)
    assert landing(admin.user) == "/"
    assert SET_UP in Admin("second").get("/admin/").text


def test_only_a_site_that_had_an_admin_when_it_was_upgraded_is_left_alone(db):
    migration.skip_first_run(apps, connection.schema_editor())
    admin = Admin()
    assert landing(admin.user) == SET_UP
    migration.skip_first_run(apps, connection.schema_editor())
    assert landing(admin.user) == "/"


def test_changes_are_logged_once(admin):
    for _ in range(2):
        admin.press(name="Rooks", notice="Friday", logo=plain("red"))
    assert [str(action) for action in StaffAction.objects.all()] == [
        "root: Named the site “Rooks”. Changed the logo. Posted the notice “Friday”."
    ]
    assert admin.get("/admin/").status_code == 200


def test_an_old_tab_undoes_nothing(admin):
    old = admin.form()
    admin.press(name="Rooks")
    admin.post(SET_UP, old | {"notice": "Friday", "do": "save"})
    assert brand.current() == brand.Brand("Rooks", notice="Friday")


def test_an_open_site_offers_its_own_address_and_warns_of_loopback(admin, settings):
    settings.SITE_URL = "http://127.0.0.1:8000"
    assert "serve --room" in admin.get(SET_UP).text
    settings.SITE_URL = "http://192.168.1.5:8000"
    page = admin.get(SET_UP).text
    assert "A QR code for http://192.168.1.5:8000/" in page
    assert "serve --room" not in page


def test_one_invitation_is_made_until_it_is_used_up(admin, guest, settings):
    settings.INVITATION_ONLY = True
    assert "qr-code" not in admin.get(SET_UP).text
    admin.press("invite", name="Rooks")
    admin.press("invite")
    link = f"/accounts/invitation/{Invitation.objects.get(note='Rooks').token}/"
    assert f"A QR code for http://testserver{link}" in admin.get(SET_UP).text
    assert StaffAction.objects.filter(action="Added.").count() == 1
    assert guest.get(link).status_code == 302

    Invitation.objects.update(uses_left=0)
    assert link not in admin.get(SET_UP).text
    admin.press("invite")
    assert Invitation.objects.usable().count() == 1


def test_going_on_to_add_a_chat_keeps_what_was_typed(admin):
    assert 'href="/admin/chats/chat/add/"' not in admin.get(SET_UP).text
    assert admin.press("add_chat", name="Rooks")["Location"] == "/admin/chats/chat/add/"
    assert brand.name() == "Rooks"


def test_a_provider_is_suggested_only_until_there_is_one(admin, settings):
    assert "DAILY_SUMMIT_OIDC_URL" in admin.get(SET_UP).text
    settings.OIDC = read_setting()
    assert "DAILY_SUMMIT_OIDC_URL" not in admin.get(SET_UP).text


def test_an_office_that_needs_no_invitation_gets_the_sites_own_link(admin, settings):
    settings.INVITATION_ONLY, settings.OIDC = True, read_setting(ADMITS_ALL="on")
    page = admin.get(SET_UP).text
    assert "Anyone who can sign in with id.example.org can join." in page
    assert 'A QR code for http://testserver/"' in page
