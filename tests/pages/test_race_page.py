"""What the server does for a race's page. `tests/browser/test_race.py` has the rest."""

import json
import re
from datetime import timedelta

import pytest

from apps.accounts.models import User
from apps.leagues import members
from apps.races import hosting, joining
from tests.support.clients import Caller
from tests.support.factories import make_user
from tests.support.pool import fill_pool


@pytest.fixture
def race(db):
    return hosting.create_race(make_user("ann"), "summit")


def path(race):
    return f"/races/{race.pk}/"


def setup_of(response):
    return json.loads(re.search(r'id="setup"[^>]*>(.*?)</script>', response.text)[1])


def names_in(race):
    return [racer.user.username for racer in race.racers.present().order_by("pk")]


def test_opening_the_link_joins_nothing_and_a_press_joins_once(race):
    ben = Caller(make_user("ben"))
    assert ben.get(path(race)).status_code == 200
    assert names_in(race) == ["ann"]
    assert [ben.post(path(race)).url for _ in range(2)] == [path(race)] * 2
    assert names_in(race) == ["ann", "ben"]


def test_a_name_makes_an_account_and_joins_and_a_taken_one_does_neither(race):
    visitor = Caller()
    refused = visitor.post(path(race), {"username": "ANN"})
    assert 'value="ANN"' in refused.text
    assert 'class="errorlist"' in refused.text
    assert User.objects.count() == 1
    joined = visitor.post(path(race), {"username": " ben "}, follow=True)
    assert 'data-player="ben"' in joined.text
    assert names_in(race) == ["ann", "ben"]


def test_a_new_account_keeps_its_session_when_the_race_has_just_filled(race, monkeypatch):
    monkeypatch.setattr(joining, "MAX_RACERS", 1)
    page = Caller().post(path(race), {"username": "ben"}, follow=True).text
    assert "This race is full: it has" in page
    assert 'data-player="ben"' in page


@pytest.mark.parametrize(
    ("setting", "value", "offer"),
    [("QUICK_ACCOUNTS", False, "Create an account"), ("INVITATION_ONLY", True, "by invitation")],
)
def test_where_a_name_is_not_enough_signing_in_leads_back(race, settings, setting, value, offer):
    setattr(settings, setting, value)
    visitor, sign_in = Caller(), f"/accounts/login/?next={path(race)}"
    page = visitor.get(path(race)).text
    assert 'name="username"' not in page
    assert offer in page
    assert f'href="{sign_in}">I have an account' in page
    assert visitor.post(path(race), {"username": "ben"}).url == sign_in
    assert User.objects.count() == 1


def test_a_press_after_a_sign_out_leads_to_signing_in(race):
    assert Caller().post(path(race)).url == f"/accounts/login/?next={path(race)}"


def test_only_a_removed_player_is_told_so(race):
    ben = Caller(make_user("ben"))
    ben.post(path(race))
    hosting.remove(race.host, race.pk, "ben")
    removed = [setup_of(each.get(path(race)))["removed"] for each in (ben, Caller(race.host))]
    assert removed == [True, False]
    assert ben.post(path(race)).status_code == 302
    assert names_in(race) == ["ann"]


def test_a_leagues_race_is_not_found_by_others_and_makes_no_account(race):
    league = members.create_league(race.host, "The <b>club")
    hosting.change_settings(race.host, race.pk, {"league": league})
    assert "The <b>" not in Caller(race.host).get(path(race)).text
    for outsider in (Caller(), Caller(make_user("ben"))):
        assert outsider.get(path(race)).status_code == 404
        assert outsider.post(path(race), {"username": "cyd"}).status_code == 404
    assert User.objects.count() == 2


def test_the_page_holds_cards_only_for_a_racer_in_a_running_round(race, time_machine):
    fill_pool("summit", 1)
    ann, race = Caller(race.host), hosting.start(race.host, race.pk)
    time_machine.move_to(race.ends_at - timedelta(milliseconds=1), tick=False)
    assert "deal" not in setup_of(ann.get(path(race)))["race"]
    time_machine.move_to(race.ends_at, tick=False)
    assert setup_of(ann.get(path(race)))["race"]["deal"]["view"]["stock"] == 16
    for onlooker in (Caller(), Caller(make_user("ben"))):
        assert "deal" not in setup_of(onlooker.get(path(race)))["race"]
