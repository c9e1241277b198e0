"""The list of races, the forms that make one, and what the room's screen is sent."""

import re
from datetime import UTC, datetime, timedelta

import pytest
import segno
from django.template.loader import render_to_string

from apps.accounts.models import User
from apps.core import clock
from apps.leagues import members
from apps.pages.views.races import RACES_ON_A_PAGE
from apps.races import hosting, listings
from apps.races.models import Race
from tests.pages.reading import links, words
from tests.support.clients import Caller
from tests.support.factories import make_user
from tests.support.pool import fill_pool

PLAN = {"game": "summit", "rounds": 3, "minutes": 8, "audience": "link"}


def token_of(page):
    return re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page.text)[1]


def listed_on(page):
    return re.findall(r'<a href="/races/[-\w]{36}/"><bdi>(.*?)</bdi>', page.text)


@pytest.mark.parametrize("game", ["summit", "sunflower"])
def test_one_press_makes_a_lobby_and_a_second_makes_no_other(caller, user, game):
    page = caller.get("/races/")
    assert f'name="race" value="{game}"' in page.text
    press = {"race": game, "csrfmiddlewaretoken": token_of(page)}
    first, second = caller.post("/races/", press), caller.post("/races/", press)
    race = Race.objects.get()
    assert first["Location"] == second["Location"] == f"/races/{race.pk}/"
    assert (race.game, race.host, race.state, race.listed) == (game, user, "lobby", False)


@pytest.mark.parametrize("bots", ["hard", "easy medium hard"])
def test_one_press_races_bots(caller, bots):
    fill_pool("sunflower")
    assert f'value="sunflower {bots}"' in caller.get("/races/").text
    caller.post("/races/", {"race": f"sunflower {bots}"})
    race = caller.read(f"races/{Race.objects.get().pk}/").json()
    assert race["state"] == "countdown"
    assert [each["bot"] for each in race["players"]] == [None, *bots.split()]


def test_a_visitor_races_bots_by_typing_a_name_even_before_a_deal_is_ready(guest):
    assert "has no spaces" in words(guest.post("/races/", {"race": "summit", "username": "A B"}))
    assert not Race.objects.exists()
    guest.post("/races/", {"race": "summit easy", "username": "Ana "})
    route = f"races/{Race.objects.get(host__username='Ana').pk}/"
    assert guest.read(route).json()["waiting_for_deals"]
    fill_pool("summit")
    assert guest.read(route).json()["state"] == "countdown"


@pytest.mark.parametrize(("path", "form"), [("/races/", {"race": "summit"}), ("/races/new/", PLAN)])
@pytest.mark.parametrize("setting", [("QUICK_ACCOUNTS", False), ("INVITATION_ONLY", True)])
def test_where_a_name_is_not_enough_a_visitor_is_led_to_sign_in(
    guest, settings, path, form, setting
):
    setattr(settings, *setting)
    assert 'name="username"' not in guest.get(path).text
    assert guest.post(path, form | {"username": "bo"}).url == f"/accounts/login/?next={path}"
    assert not User.objects.exists()


@pytest.mark.parametrize("button", ["", "chess", "summit  easy", "summit expert"])
def test_a_button_that_the_page_does_not_have_makes_nothing(caller, button):
    page = caller.post("/races/", {"race": button}, follow=True)
    assert re.search("Choose a game|A bot is easy", page.text)
    assert not Race.objects.exists()


def test_a_host_at_the_limit_is_told_so_and_keeps_what_they_typed(caller, user):
    for number in range(hosting.MAX_OPEN_RACES):
        hosting.create_race(user, "summit", title=f"Race {number}")
    page = caller.post("/races/", {"race": "summit"}, follow=True)
    assert "You can host 5 races at once" in words(page)
    assert len(set(listed_on(page))) == 5
    page = caller.post("/races/new/", PLAN | {"title": "Friday"})
    assert "You can host 5 races at once" in words(page)
    assert 'value="Friday"' in page.text


def test_the_form_sets_every_choice_for_a_visitor_too(guest):
    choices = {"title": " Friday  night ", "audience": "listed", "allows_watching": "on"}
    page = guest.post("/races/new/", PLAN | choices | {"game": "sunflower", "username": "bo"})
    race = Race.objects.get()
    assert page.url == f"/races/{race.pk}/"
    assert (race.game, race.title, race.rounds, race.minutes) == ("sunflower", "Friday night", 3, 8)
    assert (race.listed, race.allows_watching, race.starts_at) == (True, True, None)
    assert race.host.username == "bo"


@pytest.mark.parametrize(
    ("typed", "offset", "hour", "minute"),
    [
        ("2027-03-19T19:30", "-240", 23, 30),
        ("2027-03-19T19:30", "345", 13, 45),
        ("2027-03-19T19:30", "0", 19, 30),
        (" 2027-03-19 19:30 ", "", 18, 30),
    ],
)
def test_a_start_time_is_read_by_the_browsers_clock_or_else_the_sites(
    caller, settings, typed, offset, hour, minute
):
    settings.TIME_ZONE = "Europe/Paris"
    caller.post("/races/new/", PLAN | {"starts_at": typed, "utc_offset": offset})
    assert Race.objects.get().starts_at == datetime(2027, 3, 19, hour, minute, tzinfo=UTC)


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        ({"starts_at": "2027-03-15T11:00"}, "has passed"),
        ({"starts_at": "2072-03-15T19:00"}, "30 days ahead at most"),
        ({"starts_at": "9999-12-31T23:59", "utc_offset": "-600"}, "30 days ahead at most"),
        ({"starts_at": "04/03/2027 19:00"}, "Write the year first"),
        ({"starts_at": "2027-03-19"}, "Write the year first"),
        ({"starts_at": "2027-03-19T19:00", "utc_offset": "9999"}, "time zone"),
        ({"rounds": 11}, "less than or equal to 10"),
        ({"minutes": 0}, "greater than or equal to 1"),
        ({"title": "x" * 61}, "at most 60"),
        ({"audience": "0" * 32}, "not in that league"),
    ],
)
def test_a_slip_is_named_and_kept_and_makes_no_account(guest, slip, cause):
    page = guest.post("/races/new/", PLAN | {"username": "bo"} | slip)
    assert cause in words(page)
    assert 'value="bo"' in page.text
    assert not User.objects.exists()


def test_a_leagues_address_chooses_it_for_members_only(caller, user, guest):
    league = members.create_league(user, "Office")
    path = f"/races/new/?league={league.pk}"
    assert f'<option value="{league.pk}" selected>Members of Office' in caller.get(path).text
    assert guest.get(path).url.startswith("/accounts/login/")
    assert Caller(make_user("bo")).get(path).status_code == 404
    assert caller.get("/races/new/?league=office").status_code == 400

    caller.post(path, PLAN | {"audience": league.pk})
    race = Race.objects.get(league=league)
    assert "Members, scan to join" in words(caller.get(f"/races/{race.pk}/screen/"))
    assert guest.get(f"/races/{race.pk}/screen/").status_code == 404


def test_the_lists_hold_listed_races_and_ones_own_and_no_others(caller, user, guest):
    bo = make_user("bo")
    hosting.create_race(bo, "summit", title="Open", listed=True)
    hosting.create_race(bo, "summit", title="Private")
    for number in range(RACES_ON_A_PAGE + 1):
        race = hosting.create_race(user, "summit", title=f"Past {number}")
        long_ago = clock.now() - timedelta(days=30 - number)
        Race.objects.filter(pk=race.pk).update(state="finished", round=1, created_at=long_ago)

    assert (
        listed_on(guest.get("/races/?show=yours")) == listed_on(caller.get("/races/")) == ["Open"]
    )
    yours = caller.get("/races/?show=yours")
    assert listed_on(yours)[:2] == [f"Past {RACES_ON_A_PAGE}", f"Past {RACES_ON_A_PAGE - 1}"]
    [second] = [link for link in links(yours) if "page=2" in link]
    assert listed_on(caller.get(f"/races/{second}")) == ["Past 0"]


def test_a_list_counts_down_with_no_query_and_titles_stay_text(user, django_assert_num_queries):
    league, soon = members.create_league(user, "<i>Office"), clock.now() + timedelta(hours=2)
    hosting.create_race(user, "summit", title="<b>Friday", starts_at=soon, league=league)
    races = list(listings.of_league(league))
    with django_assert_num_queries(0):
        html = render_to_string("races/list.html", {"races": races})
    assert re.search(r'data-countdown="(7200|71\d\d)"', html)
    assert "&lt;b&gt;Friday" in html
    assert "&lt;i&gt;Office" in html


@pytest.mark.parametrize(
    ("site_url", "warns"),
    [
        ("http://127.0.0.1:8000", True),
        ("http://localhost:8000", True),
        ("http://[::1]:8000", True),
        ("http://0.0.0.0:8000", True),
        ("http://192.168.1.20:8000", False),
        ("http://cards.example.org", False),
    ],
)
def test_the_screens_code_is_the_public_address_and_loopback_is_warned_of(
    user, guest, settings, site_url, warns
):
    settings.SITE_URL = site_url
    race = hosting.create_race(user, "summit")
    page, address = guest.get(f"/races/{race.pk}/screen/"), f"{site_url}/races/{race.pk}/"
    squares = re.search(r'stroke="#000" d="[^"]+"', segno.make_qr(address).svg_inline())[0]
    assert address in words(page)
    assert squares in page.text
    assert ("No phone can reach" in words(page)) == warns
