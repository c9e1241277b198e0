"""What a chat bot reads: past challenges, monthly tables, and its leagues and races."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from apps.challenges.models import Challenge
from apps.core import clock
from apps.core.web import paging
from apps.leagues import members
from apps.races import hosting
from tests.support.clients import refusal
from tests.support.factories import finish, make_daily, make_special, make_user, start_ranked
from tests.support.tokens import Program

DAY = timedelta(days=1)


@pytest.fixture
def program(user):
    return Program(user)


@pytest.fixture
def short_pages(monkeypatch):
    monkeypatch.setattr(paging, "PAGE_SIZE", 2)


def ids(response):
    return [each["id"] for each in response.json()]


def ids_of(*rows):
    return [str(row.pk) for row in rows]


def test_me_is_the_caller(program, caller, guest):
    assert program.read("me/").json().items() >= {"player": "ada", "scope": "read"}.items()
    assert caller.read("me/").json().items() >= {"player": "ada", "scope": None}.items()
    assert refusal(guest.read("me/")) == (403, "forbidden")


def test_a_day_has_its_dailies_then_its_specials_then_what_was_voided(program):
    with clock.pretend(clock.now() - DAY):
        day, voided = clock.today(), make_daily(seed="first")
        Challenge.objects.update(voided_at=clock.now(), void_reason="Leaked")
        special, daily = make_special(seed="other"), make_daily()
        make_special(seed="draft", published=False)
    for typed in day.isoformat(), "yesterday", "Yesterday%20", f"{day:%Y/%m/%d}":
        assert ids(program.read(f"challenges/?day={typed}")) == ids_of(daily, special, voided)
    assert ids(program.read("challenges/?day=yesterday&game=sunflower")) == []
    assert program.read("challenges/?day=yesterday").json()[0]["deck"] == daily.deck


def test_no_list_shows_what_is_to_come_or_an_open_deck(program):
    tomorrow = make_daily(day=clock.today() + DAY, seed="later")
    today = program.read("challenges/?day=today").json()
    assert today == program.read("challenges/today/").json() == program.read("challenges/").json()
    assert [each.keys() & {"seed", "deck"} for each in today] == [set(), set()]
    for day in tomorrow.day, "0001-01-01", "9999-12-31":
        assert program.read(f"challenges/?day={day}").json() == []


def test_challenges_are_paged_from_the_latest(program, short_pages):
    past = [make_daily(day=clock.today() - DAY * ago, seed=str(ago)) for ago in range(4)]
    pages = [ids(program.read(f"challenges/?game=summit&page={n}")) for n in (1, 2, 3, 10**30)]
    assert pages == [ids_of(*past[:2]), ids_of(*past[2:]), [], []]


@pytest.mark.parametrize(
    ("route", "field"),
    [
        ("challenges/?day=2027-02-30", "day"),
        ("challenges/?day=01/02/2027", "day"),
        ("challenges/?game=chess", "game"),
        ("races/?page=0", "page"),
        ("boards/summit/month/?month=2027-13", "month"),
    ],
)
def test_a_bad_query_is_named(program, route, field):
    assert refusal(response := program.read(route)) == (400, "malformed")
    assert response.json()["error"]["message"].startswith(f'"{field}"')


def test_monthly_tables_of_the_site_and_of_a_league(program, user):
    league, daily, month = members.create_league(user, "Ridge"), make_daily(), clock.today()
    won = finish(start_ranked(make_user("ben"), daily))
    lost = finish(start_ranked(user, daily), 3)
    table = program.read("boards/summit/month/").json()
    assert [(e["rank"], e["player"], e["score"], e["played"]) for e in table["entries"]] == [
        (1, "ben", won.score, 1),
        (2, "ada", lost.score, 1),
    ]
    assert (table["month"], table["total"], table["me"]["rank"]) == (f"{month:%Y-%m}", 2, 2)
    own = program.read(f"leagues/{league.pk}/boards/summit/month/?month={month:%Y-%m}").json()
    assert own["entries"] == [own["me"]] == [table["me"] | {"rank": 1}]
    for query in "month=2001-1", "page=2", f"page={10**30}":
        for under in "", f"leagues/{league.pk}/":
            assert program.read(f"{under}boards/summit/month/?{query}").json()["entries"] == []
    assert refusal(program.read("boards/chess/month/")) == (404, "not_found")


def test_ones_leagues_with_their_members_and_no_invitation(program, user):
    league, other = members.create_league(user, "Ridge"), members.create_league(make_user(), "Col")
    assert program.read("leagues/").json() == [{"id": str(league.pk), "name": "Ridge"}]
    assert refusal(program.read(f"leagues/{other.pk}/")) == (404, "not_found")

    def queries():
        with CaptureQueriesContext(connection) as made:
            program.read(f"leagues/{league.pk}/")
        return len(made)

    alone = queries()
    members.join(make_user("ben"), league.invite_token)
    assert queries() == alone
    reply = program.read(f"leagues/{league.pk}/")
    assert [member["player"] for member in reply.json()["members"]] == ["ada", "ben"]
    assert league.invite_token not in reply.text


def test_ones_races_and_a_leagues_are_paged(program, user, short_pages):
    league, ben = members.create_league(user, "Ridge"), make_user("ben")
    members.join(ben, league.invite_token)
    own = [hosting.create_race(user, "summit", league=league.pk) for _ in range(3)][::-1]
    bens = hosting.create_race(ben, "summit", league=league.pk)
    listed = hosting.create_race(ben, "summit", listed=True)
    assert ids(program.read("races/")) == ids_of(*own[:2], listed)
    assert ids(program.read("races/?page=2")) == ids_of(own[2])
    pages = [ids(program.read(f"leagues/{league.pk}/races/?page={n}")) for n in (1, 2)]
    assert pages == [ids_of(bens, own[0]), ids_of(*own[1:])]
