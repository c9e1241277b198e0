import re
from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection

from apps.challenges import dailies, numbers, proposals, scheduling, voiding
from apps.challenges.models import Challenge, FirstDay
from apps.core import clock
from tests.pages.reading import links, words
from tests.support.factories import make_daily, make_special

pytestmark = pytest.mark.django_db

DAY = timedelta(days=1)


def replace(daily):
    draft = proposals.challenge_from(proposals.Proposal(game=daily.game, day=daily.day), None)
    scheduling.save(draft, scheduling.choose_deck(daily.game))
    return scheduling.publish(draft.pk, even_if_unproved=True)


def test_numbers_count_days_whatever_was_dealt_on_them(guest, time_machine):
    today = clock.today()
    assert make_daily(day=today + DAY).number == 2
    assert make_daily().number == 1
    assert make_daily(day=today - DAY).number is None
    time_machine.shift(5 * DAY)
    make_special()
    listed = guest.read("challenges/today/").json()
    assert [(each["game"], each["number"]) for each in listed] == [
        ("summit", 6),
        ("sunflower", 6),
        ("summit", None),
    ]


def test_a_dealer_who_comes_second_takes_the_first_day_of_the_other():
    """As across midnight, when the other has not yet stored its deal."""
    assert numbers.number_of(clock.today() - DAY) == 1
    assert make_daily().number == 2


def test_backdating_makes_room_for_the_demo():
    daily = make_daily()
    numbers.backdate(clock.today() - 3 * DAY)
    assert make_daily(day=clock.today() - 3 * DAY).number == 1
    assert Challenge.objects.get(pk=daily.pk).number == 4


def test_the_migration_numbers_the_dailies_that_a_site_has():
    for game, ago in [("summit", 4), ("summit", 1), ("sunflower", 1)]:
        make_daily(game, clock.today() - ago * DAY)
    make_special()
    Challenge.objects.update(number=None)
    FirstDay.objects.all().delete()
    migration = import_module("apps.challenges.migrations.0006_number_past_dailies")
    migration.number_dailies(apps, connection.schema_editor())
    assert [each.number for each in Challenge.objects.order_by("opens_at")] == [1, 4, 4, None]
    assert make_daily().number == 5


def test_the_address_leads_to_the_table_however_a_chat_mangles_it(guest):
    daily = make_daily()
    for end in [
        "",
        "/",
        ".",
        ")",
        ").",
        "/.",
        "!",
        ",",
        "%20",
        "%E2%80%A6",
        ">",
        "_",
        "?from=chat",
    ]:
        assert guest.get(f"/summit/1{end}").url == f"/challenges/{daily.pk}/play/", end
    for path in ["/Summit/1", "/SUMMIT/1/", "/summit/001", "/summit/%231"]:
        assert guest.get(path).url == f"/challenges/{daily.pk}/play/", path
    assert guest.get("/players/1").url == "/players/1/"


def test_the_address_deals_a_day_that_nothing_has_dealt(guest, time_machine):
    make_daily()
    time_machine.shift(DAY)
    assert guest.get("/summit/2").url == f"/challenges/{dailies.current('summit').pk}/play/"


def test_a_latecomer_is_led_to_todays_deal(guest, time_machine):
    daily = make_daily()
    time_machine.shift(DAY)
    page = guest.get("/summit/1", follow=True)
    assert page.redirect_chain == [(f"/challenges/{daily.pk}/", 302)]
    assert "There is a new one today, the same for everyone. Play today’s deal" in words(page)
    assert links(page).count("/daily/summit/") == 1


def test_a_replacement_takes_the_number_and_its_address(guest):
    daily = make_daily()
    voiding.void(daily.pk, "A leak")
    assert guest.get("/summit/1").url == f"/challenges/{daily.pk}/"
    replacement = replace(daily)
    assert replacement.number == 1
    assert guest.get("/summit/1").url == f"/challenges/{replacement.pk}/play/"


def test_an_unopened_number_looks_like_one_that_does_not_exist(guest):
    def answer():
        """The form for a language has a token, which is masked anew in each page."""
        page = guest.get("/summit/2")
        return page.status_code, re.sub(r'(?<="csrfmiddlewaretoken" value=")\w+', "", page.text)

    _, before = answer()
    assert make_daily(day=clock.today() + DAY).number == 2
    assert answer() == (404, before)
    for number in ["0", "9" * 9, "9" * 30, "-1", "²"]:
        assert guest.get(f"/summit/{number}").status_code == 404
