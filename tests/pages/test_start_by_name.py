"""A guest at a ranked table types a name, and one press starts the game."""

import re
from datetime import timedelta

import pytest

from apps.accounts.models import Invitation, User
from apps.challenges.voiding import void
from apps.core import clock
from apps.play.models import Attempt
from tests.pages.reading import links, words, words_of
from tests.support.clients import Caller
from tests.support.factories import make_daily, make_special, make_user

DAILY = "/daily/summit/"


def form_on(page):
    """Where the start panel's form goes, and its hidden field."""
    found = re.search(r'action="([^"]+)" data-name-form>\s*<input[^>]* value="(\w+)"', page.text)
    return found and (found[1], {"csrfmiddlewaretoken": found[2]})


def send(client, page, name, **options):
    action, hidden = form_on(page)
    return client.post(action, hidden | {"username": name}, **options)


def test_opening_the_table_starts_nothing_and_shows_no_card(guest):
    daily = make_daily()
    for path in (DAILY, f"/challenges/{daily.pk}/play/"):
        page = guest.get(path)
        assert "Summit Solitaire #1" in words(page)
        assert '"attempt": null' in page.text
        assert {f"/accounts/login/?next={path}", "/learn/summit/"} <= set(links(page))
    assert (User.objects.count(), Attempt.objects.count()) == (0, 0)


@pytest.mark.parametrize(
    ("typed", "name"), [("Sam", "Sam"), (" Zoe\u0308\u00a0", "Zoë"), ("山田", "山田")]
)
def test_one_press_makes_the_account_and_starts_the_daily(guest, typed, name):
    daily = make_daily()
    assert send(guest, guest.get(DAILY), typed).url == f"{DAILY}#dealt"
    attempt = Attempt.objects.get()
    assert (attempt.user.username, attempt.mode, attempt.challenge) == (name, "ranked", daily)
    assert str(attempt.pk) in guest.get(DAILY).text


def test_a_special_starts_at_its_own_table(guest):
    path = f"/challenges/{make_special().pk}/play/"
    assert send(guest, guest.get(path), "Sam").url == f"{path}#dealt"


def test_a_second_press_gets_the_same_account_though_the_first_answer_was_lost(db):
    first, second = Caller(enforce_csrf_checks=True), Caller(enforce_csrf_checks=True)
    page = first.get(DAILY)
    second.cookies.load({name: cookie.value for name, cookie in first.cookies.items()})
    assert send(first, page, "Sam")["Location"] == send(second, page, "Sam")["Location"]
    assert User.objects.count() == 1
    assert str(Attempt.objects.get().pk) in second.get(DAILY).text


@pytest.mark.parametrize(
    ("typed", "reason", "suggested"),
    [
        ("ADA", "A player already has that name.", r"ADA\d\d"),
        ("Mary Ann", "A name has no spaces.", "MaryAnn"),
        ("O’Neil", "Use up to 40 letters", "ONeil"),
    ],
)
def test_a_refused_name_keeps_its_typist_at_the_table(guest, typed, reason, suggested):
    make_user("ada")
    page = send(guest, guest.get(DAILY), typed)
    assert reason in words(page)
    assert f'value="{typed}"' in page.text
    assert f"/accounts/login/?next={form_on(page)[0]}" in links(page)
    assert not Attempt.objects.exists()
    name = re.search(f'<button[^>]* name="username" value="({suggested})"', page.text)[1]
    # The button's value follows the field's.
    send(guest, page, [typed, name])
    assert Attempt.objects.get().user.username == name


@pytest.mark.parametrize(("typed", "reason"), [(" ", "Type a name"), ("🙂", "Use up to 40")])
def test_some_names_leave_nothing_to_suggest(guest, typed, reason):
    said = words(send(guest, guest.get(DAILY), typed))
    assert reason in said
    assert "Play as" not in said


def test_after_midnight_the_form_starts_neither_deal(guest, time_machine):
    page = guest.get(DAILY)
    time_machine.move_to(clock.midnight(clock.today() + timedelta(days=1)))
    page = send(guest, page, "Sam", follow=True)
    assert "This deal has closed" in words(page)
    assert DAILY in links(page)
    assert (User.objects.count(), Attempt.objects.count()) == (0, 0)


@pytest.mark.parametrize("is_replaced", [False, True])
def test_after_a_void_the_form_starts_neither_deal(guest, is_replaced):
    daily = make_daily()
    page = guest.get(DAILY)
    void(daily.pk, "The cards leaked.")
    if is_replaced:
        make_daily(seed="another")
    page = send(guest, page, "Sam", follow=True)
    assert "This deal was cancelled The cards leaked." in words(page)
    assert (DAILY in links(page)) == is_replaced
    assert (User.objects.count(), Attempt.objects.count()) == (0, 0)


def test_the_form_spends_no_attempt_of_someone_who_has_since_signed_in(guest, user):
    page = guest.get(DAILY)
    guest.force_login(user)
    assert "data-start" in send(guest, page, "Sam", follow=True).text
    assert (User.objects.get(), Attempt.objects.count()) == (user, 0)


@pytest.mark.parametrize(
    ("setting", "value", "said", "link"),
    [
        ("QUICK_ACCOUNTS", False, "Sign up to play", "/accounts/signup/?next={}"),
        ("INVITATION_ONLY", True, "are by invitation. Play a free deal", "/play/summit/"),
    ],
)
def test_a_site_that_takes_no_names_offers_what_it_can(guest, settings, setting, value, said, link):
    before = guest.get(DAILY)
    setattr(settings, setting, value)
    page = send(guest, before, "Sam", follow=True)
    assert said in words(page)
    assert link.format(form_on(before)[0]) in links(page)
    assert not form_on(page)
    assert not User.objects.exists()


def test_an_invitation_lets_a_name_in(guest, settings):
    settings.INVITATION_ONLY = True
    guest.get(f"/accounts/invitation/{Invitation.objects.create().token}/")
    send(guest, guest.get(DAILY), "Sam")
    assert (Attempt.objects.count(), Invitation.objects.get().uses_left) == (1, 0)


def test_where_ranking_needs_an_email_the_page_asks_for_one_next(guest, settings):
    settings.RANKED_NEEDS_EMAIL = True
    page = guest.get(DAILY)
    assert "Next On this site, ranked play needs a verified email" in words_of(page.text)
    page = send(guest, page, "Sam", follow=True)
    assert "Verify your email first" in words(page)
    assert (User.objects.count(), Attempt.objects.count()) == (1, 0)
