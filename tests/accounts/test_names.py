from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from apps.accounts import names
from apps.accounts.models import User
from tests.support.clients import Caller
from tests.support.factories import PASSWORD, make_user


def sign_up(name):
    form = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    return Caller().post("/accounts/signup/", form)


@pytest.mark.parametrize(
    "name",
    ["Zoë", "ada_99", "Мария", "Ελένη", "山田たろう", "김민수", "مريم", "שרה", "अनन्या", "สมชาย"],
)
def test_a_name_in_any_one_script_is_welcome(guest, name):
    assert sign_up(name).status_code == 302
    assert guest.read(f"players/{name}/stats/").status_code == 200


@pytest.mark.parametrize(
    ("existing", "typed", "cause"),
    [
        ("ada", "ADA", "already has"),
        ("ada", "ａｄａ", "already has"),
        ("ada", "a\u200bda\u3164", "already has"),
        ("Zoë", "Zoe\u0308", "already has"),
        ("Мария", "МАРИЯ", "already has"),
        ("İpek", "ipek", "already has"),
        ("Işık", "IŞIK", "already has"),
        ("cope", "соре", "looks too much like"),
        ("ABE", "ΑΒΕ", "looks too much like"),
        ("lan", "Ian", "looks too much like"),
        ("bob", "B0B", "looks too much like"),
        ("modern", "rnodern", "looks too much like"),
        ("力", "カ", "looks too much like"),
        ("ada", "pаul", "mixes Cyrillic and Latin"),
        ("ada", "two words", "no spaces"),
        ("ada", "..", "may follow the first"),
        ("ada", "<b>x</b>", "letters, digits"),
        ("ada", "\u200b", "letters, digits"),
    ],
)
def test_a_refused_name_is_told_why(db, existing, typed, cause):
    make_user(existing)
    assert cause in sign_up(typed).text
    assert User.objects.count() == 1


def test_different_names_are_not_lookalikes(db):
    for name in ("ali", "all", "eli", "ada1", "ada2", "rené", "rene", "Иван", "Ivan"):
        assert sign_up(name).status_code == 302, name


@pytest.mark.parametrize("typed", [" ZOË ", "zoe\u0308", "Ｚｏë"])
def test_signing_in_takes_the_name_however_it_is_typed(guest, typed):
    user = make_user("Zoë")
    guest.post("/accounts/login/", {"login": typed, "password": PASSWORD})
    assert guest.session["_auth_user_id"] == str(user.pk)


@pytest.mark.parametrize(
    ("name", "typed"), [("İsmail", "ismail"), ("Işık", "ışık"), ("ali", "ALİ")]
)
def test_turkish_capitals_sign_in_to_the_same_name(guest, name, typed):
    user = make_user(name)
    guest.post("/accounts/login/", {"login": typed, "password": PASSWORD})
    assert guest.session["_auth_user_id"] == str(user.pk)


def test_names_that_release_1_told_apart_all_keep_working(db):
    users = {}
    for number, name in enumerate(["İpek", "ipek", "İsmail"]):
        users[name] = make_user(f"player{number}").pk
        old = {"username": name, "folded_name": names.folded_by_release_1(name)}
        User.objects.filter(pk=users[name]).update(**old)
    migration = import_module("apps.accounts.migrations.0004_sessions_and_names")
    migration.fold_turkish_letters(apps, SimpleNamespace(connection=connection))

    for user in User.objects.all():
        user.clean()
        user.save()
    for typed, name in {
        **{name: name for name in users},
        "İPEK": "İpek",
        "ismail": "İsmail",
    }.items():
        guest = Caller()
        guest.post("/accounts/login/", {"login": typed, "password": PASSWORD})
        assert guest.session["_auth_user_id"] == str(users[name]), typed
