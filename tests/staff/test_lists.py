"""The admin's lists read a bounded number of rows, and say what that leaves out."""

import pytest

from apps.accounts.models import User
from apps.play.models import Attempt
from apps.staff.admin import attempts, base
from apps.staff.admin.accounts import UserAdmin
from tests.pages.histories import give_history
from tests.pages.reading import words
from tests.support.clients import Caller
from tests.support.factories import finish, make_special, make_user, start_free, start_ranked

ATTEMPTS, USERS = "/admin/play/attempt/", "/admin/accounts/user/"


@pytest.fixture
def root(db):
    return Caller(make_user("root", is_staff=True, is_superuser=True))


def listed(root, path, **query):
    return list(root.get(path, query).context["cl"].result_list)


def test_pages_are_counted_only_a_little_ahead(root, user):
    give_history(user, [], free=450)
    first, later = root.get(ATTEMPTS), root.get(ATTEMPTS, {"p": 4})
    assert [page.context["cl"].result_count for page in (first, later)] == [400, 450]
    assert ["There may be more" in words(page) for page in (first, later)] == [True, False]
    assert len(listed(root, ATTEMPTS, p=5)) == 50


def test_older_attempts_are_found_by_player_or_by_deal(root, user, monkeypatch):
    monkeypatch.setattr(attempts, "LATEST", 2)
    old = start_ranked(user, make_special(title="Winter cup"))
    newer = [start_free(make_user(name)) for name in ("bo", "cy")]
    assert listed(root, ATTEMPTS) == newer[::-1]
    assert "the latest 2 attempts" in words(root.get(ATTEMPTS))
    for query in ({"q": " AD"}, {"q": "cup winter"}, {"challenge": old.challenge_id}):
        assert listed(root, ATTEMPTS, **query) == [old]
    assert listed(root, ATTEMPTS, q="nobody") == []


def test_accounts_are_found_by_the_start_of_a_name_or_by_email(root):
    zoe, zola = make_user("Zoë"), make_user("zola")
    zola.emailaddress_set.create(email="z@example.org")
    assert set(listed(root, USERS, q="ZO")) == {zoe, zola}
    assert listed(root, USERS, q="ZOË") == [zoe]
    assert listed(root, USERS, q="Z@Example.org ") == [zola]
    assert listed(root, USERS, q="%") == []


def test_a_search_finds_players_and_deals_alike_and_together(root, user):
    cup = make_special(title="Winter cup")
    at_cup, namesake = start_ranked(user, cup), start_free(make_user("winterfan"))
    start_free(user)
    assert set(listed(root, ATTEMPTS, q="winter")) == {at_cup, namesake}
    assert listed(root, ATTEMPTS, q="ada winter") == [at_cup]


def test_a_search_that_is_cut_short_says_so(root, monkeypatch):
    monkeypatch.setattr(base, "NAMES_FOUND", 2)
    for name in ("zoe", "zola", "zora"):
        make_user(name)
    assert "Only the first 2" in words(root.get(USERS, {"q": "zo"}))
    assert "Only the first" not in words(root.get(USERS, {"q": "zol"}))


def test_select_all_reaches_no_further_than_the_list_has_counted(root, monkeypatch):
    monkeypatch.setattr(UserAdmin, "list_per_page", 1)
    users = [make_user(f"p{n}x") for n in range(5)]
    form = {"action": "suspend", "select_across": "1", "index": 0, "_selected_action": users[0].pk}
    assert "too many at once" in words(root.post(USERS, form, follow=True))
    assert not User.objects.filter(is_active=False).exists()
    root.post(f"{USERS}?q=p3", form)
    assert User.objects.get(is_active=False) == users[3]


def test_a_damaged_result_can_be_opened_to_remove_it(root, user):
    attempt = finish(start_free(user))
    Attempt.objects.update(log="1 1 1")
    page = root.get(f"{ATTEMPTS}{attempt.pk}/review/")
    assert "moves are damaged" in words(page)
    assert 'value="remove"' in page.text
