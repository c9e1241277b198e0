"""The admin's lists read a bounded number of rows, and say what that leaves out."""

import pytest

from apps.staff.admin import attempts
from tests.pages.histories import give_history
from tests.pages.reading import words
from tests.support.clients import Caller
from tests.support.factories import make_special, make_user, start_free, start_ranked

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
