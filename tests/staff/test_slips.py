"""An organiser's slip is not final, and no form fails."""

import re
from datetime import UTC, datetime, timedelta
from io import StringIO

import pytest
from django.core.management import call_command

from apps.accounts.models import User
from apps.challenges.models import Challenge, Disclosure
from apps.core import clock
from apps.engine.decks import shuffled
from apps.games.registry import GAMES
from apps.play import moderation
from tests.pages.reading import words
from tests.staff.test_deals import ADMIN, DAY, DECK, draft, edit, press, submit
from tests.support.clients import Caller
from tests.support.factories import PASSWORD, finish, make_special, make_user, start_ranked

USERS = "/admin/accounts/user/"
APPRAISED = {"appraised": True, "winnable": True, "par": 2915, "fair_score": 1537}


@pytest.fixture
def root(db):
    return Caller(make_user("root", is_staff=True, is_superuser=True))


def say_yes(staff, challenge, question):
    fields = dict(re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', question.text))
    return press(staff, challenge, fields.pop("do"), **fields)


def test_voiding_asks_first_and_its_reason_can_be_corrected(organiser, guest):
    special = make_special()
    question = press(organiser, special, "void", reason="Fualty", ask="")
    assert ("this reason: Fualty" in question.text, special.voided) == (True, False)
    say_yes(organiser, special, question)
    assert (special.voided, special.void_reason) == (True, "Fualty")
    press(organiser, special, "reword", reason="Faulty")
    assert guest.read(f"challenges/{special.pk}/").json()["void_reason"] == "Faulty"


def test_a_search_asks_only_if_it_would_drop_typed_cards(organiser):
    pasted = draft(organiser, cards=DECK)
    question = press(organiser, pasted, "search", difficulty="easy", ask="")
    assert ("will be replaced" in question.text, pasted.sought_difficulty) == (True, "")
    say_yes(organiser, pasted, question)
    assert pasted.sought_difficulty == "easy"

    secret = make_special(published=False, seed="other")
    press(organiser, secret, "search", difficulty="hard", ask="")
    assert secret.sought_difficulty == "hard"


def test_publishing_asks_only_if_it_opens_at_once(organiser):
    later = make_special(published=False, opens_at=clock.now() + DAY, **APPRAISED)
    press(organiser, later, "publish", ask="")
    assert later.state == "scheduled"
    now = make_special(published=False, **APPRAISED)
    question = press(organiser, now, "publish", ask="")
    assert f"close on {now.closes_at.day} " in question.text
    assert ("open to players at once" in question.text, now.state) == (True, "draft")
    say_yes(organiser, now, question)
    assert now.state == "open"


@pytest.mark.parametrize("button", ["reveal", "test_play"])
def test_giving_up_ones_ranking_asks_first(organiser, button):
    special = make_special()
    question = press(organiser, special, button, ask="")
    assert (special.deck in question.text, Disclosure.objects.exists()) == (False, False)
    say_yes(organiser, special, question)
    assert Disclosure.objects.exists()


def test_a_mistyped_year_opens_nothing_until_it_is_confirmed(organiser):
    special = make_special(opens_at=clock.now() + DAY)
    slip = {"opens_at": f"{clock.today().year - 1}-06-01T09:00", "ask": ""}
    page = edit(organiser, special, **slip)
    assert ("at once, for good" in page.text, special.state) == (True, "scheduled")
    assert 'type="checkbox" name="confirmed"' in page.text
    edit(organiser, special, **slip, confirmed="on")
    assert special.state == "open"

    closes_at = special.closes_at
    page = edit(organiser, special, closes_at=f"{clock.today().year + 2}-06-01T09:00", ask="")
    assert ("cannot be cut short" in page.text, special.closes_at) == (True, closes_at)


def test_the_command_says_when_a_past_time_has_opened_a_deal(db):
    said, times = StringIO(), {"opens_at": clock.now() - DAY, "closes_at": clock.now() + DAY}
    typed = {name: f"{time:%Y/%m/%d %H:%M}" for name, time in times.items()}
    call_command(
        "schedule_deal", game="summit", title="Late", allow_unproved=True, stderr=said, **typed
    )
    assert "opened at once" in said.getvalue()
    assert Challenge.objects.get().closes_at == times["closes_at"].replace(second=0, microsecond=0)


def test_a_special_that_closes_in_a_repeated_hour_can_be_edited(organiser, settings, time_machine):
    settings.TIME_ZONE = "Europe/Paris"
    time_machine.move_to(datetime(2026, 10, 24, 12, tzinfo=UTC))
    organiser.force_login(organiser.user)
    closes_at = datetime(2026, 10, 25, 1, 30, tzinfo=UTC)
    special = make_special(closes_at=closes_at)
    edit(organiser, special, title="Renamed", closes_at="2026-10-25T02:30", ask="")
    assert (special.title, special.closes_at) == ("Renamed", closes_at)


def test_a_cleared_closing_time_means_a_day_or_is_refused_once_open(organiser):
    opens_at = clock.now() + DAY
    scheduled = make_special(opens_at=opens_at, closes_at=opens_at + 5 * DAY)
    edit(organiser, scheduled, closes_at="")
    assert (scheduled.opens_at, scheduled.closes_at) == (opens_at, opens_at + DAY)
    assert "needs a closing time" in edit(organiser, make_special(), closes_at="").text


def test_a_draft_with_no_times_stays_on_the_schedule(organiser, time_machine):
    draft(organiser, title="Some day")
    time_machine.move_to(clock.now() + timedelta(days=3))
    assert "Some day" in organiser.get(f"{ADMIN}schedule/").text


def test_back_and_save_on_a_pasted_deck_changes_the_same_draft(organiser, root):
    first = draft(organiser, cards=DECK)
    assert draft(organiser, cards=DECK, description="Now with words") == first
    assert Challenge.objects.get().description == "Now with words"
    assert draft(organiser, cards=DECK, title="Corrected") == first
    assert "has these very cards" in submit(root, cards=DECK).text


@pytest.mark.parametrize("game", GAMES)
def test_a_deck_pasted_a_column_to_a_line_is_asked_about_and_laid_out_as_typed(organiser, game):
    deck = shuffled(game, "columns")
    columns = GAMES[game].rules.deal(deck).columns
    rest = deck[sum(map(len, columns)) :]
    text = "\r\n\r\n".join(", ".join(line) for line in [*columns, rest])
    assert "Choose a layout" in submit(organiser, game=game, cards=text).text
    assert draft(organiser, game=game, cards=text, layout="columns").cards == deck
    Challenge.objects.all().delete()
    assert draft(organiser, game=game, cards=text, layout="order").cards[:4] == columns[0][:4]


def test_columns_that_come_after_other_cards_are_asked_about_too(organiser):
    deck = DECK.split()
    lines = [deck[35:], *(deck[start : start + 5] for start in range(0, 35, 5))]
    assert "Choose a layout" in submit(organiser, cards="\n".join(map(" ".join, lines))).text


def test_par_is_kept_from_staff_who_could_still_be_ranked(organiser, user):
    special = make_special(**APPRAISED)
    theirs = finish(start_ranked(user, special))
    Challenge.objects.update(par=theirs.score + 7, fair_score=537)

    def figures_shown():
        pages = [
            organiser.get(path)
            for path in (f"{ADMIN}{special.pk}/preview/", "/admin/play/attempt/")
        ]
        return [bool(re.search(r"\b537\b", words(page))) for page in pages]

    assert figures_shown() == [False, False]
    finish(start_ranked(organiser.user, special), 1)
    assert figures_shown() == [True, True]


def test_an_organiser_cannot_judge_their_own_result(organiser):
    own = finish(start_ranked(organiser.user, make_special()))
    path = f"/admin/play/attempt/{own.pk}/review/"
    assert "is your own" in organiser.post(path, {"do": "remove", "reason": "A bad day"}).text
    moderation.remove_result(own.pk, "Scouted")
    assert "is your own" in organiser.post(path, {"do": "restore"}).text
    own.refresh_from_db()
    assert own.removal_reason == "Scouted"


@pytest.mark.parametrize("name", ["ada", "ADA", "аda", "adа\u200b", "", "two words", "\u200b"])
def test_adding_a_user_under_a_name_that_will_not_do_says_why(root, user, name):
    form = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    rows = {"emailaddress_set-TOTAL_FORMS": 0, "emailaddress_set-INITIAL_FORMS": 0}
    page = root.post(f"{USERS}add/", form | rows)
    assert (page.status_code, "errorlist" in page.text, User.objects.count()) == (200, True, 2)


def test_email_addresses_are_checked_together(root, user):
    old = user.emailaddress_set.create(email="old@example.org", primary=True, verified=True)
    root.user.emailaddress_set.create(email="root@example.org", verified=True)

    def save(first, second):
        rows = {"TOTAL_FORMS": 2, "INITIAL_FORMS": 1, "0-id": old.pk, "0-email": old.email}
        rows |= {f"0-{name}": value for name, value in first.items()}
        rows |= {f"1-{name}": value for name, value in second.items()}
        form = {f"emailaddress_set-{name}": value for name, value in rows.items()}
        return root.post(f"{USERS}{user.pk}/change/", {"username": "ada", **form})

    primary = {"email": "new@example.org", "primary": "on"}
    assert "Only one address" in save({"primary": "on"}, primary).text
    assert "listed twice" in save({}, {"email": "OLD@example.org"}).text
    assert "Another account" in save({}, {"email": "ROOT@example.org", "verified": "on"}).text
    assert save({}, primary).status_code == 302
    assert user.emailaddress_set.get(primary=True).email == "new@example.org"
    # A form from before that address was added.
    assert "Only one address" in save({}, {"email": "newer@example.org", "primary": "on"}).text


def test_an_id_that_is_none_is_not_found_and_loops_nowhere(root):
    assert root.get("/admin/play/attempt/xx/change/").status_code == 404
    for model in ("play/attempt", "challenges/challenge", "accounts/user", "leagues/league"):
        for page in ("", "change/", "delete/", "history/", "review/", "preview/", "password/"):
            reply = root.get(f"/admin/{model}/xx/{page}", follow=True)
            assert reply.status_code in (200, 403, 404), (model, page)


def test_deleting_a_user_says_that_their_games_go_too(root, user):
    assert "All of their games" in root.get(f"{USERS}{user.pk}/delete/").text
