import pytest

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
