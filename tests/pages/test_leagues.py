import pytest

from apps.leagues import members
from apps.leagues.models import League
from tests.pages.reading import links, words
from tests.support.clients import Caller
from tests.support.factories import PASSWORD, finish, make_daily, make_user, start_ranked


@pytest.fixture
def league(user):
    return members.create_league(user, "Ridge walkers")


@pytest.fixture
def member(league):
    bo = make_user("bo")
    members.join(bo, league.invite_token)
    return Caller(bo)


def invitation(league):
    league.refresh_from_db()
    return f"/leagues/join/{league.invite_token}/"


def test_founding_a_league_shows_its_link(caller, guest):
    page = caller.post("/leagues/", {"name": "Ridge walkers"}, follow=True)
    assert f"http://testserver{invitation(League.objects.get())}" in words(page)
    assert "control characters" in words(caller.post("/leagues/", {"name": "a\x07"}))
    assert guest.post("/leagues/", {"name": "Mine"}).url == "/accounts/login/?next=/leagues/"
    assert League.objects.count() == 1


def test_an_invited_guest_signs_up_comes_back_and_joins(guest, league):
    path = invitation(league)
    assert guest.post(path).url == f"/accounts/login/?next={path}"
    signup = next(link for link in links(guest.get(path)) if "signup/?next" in link)
    form = {"username": "cy", "password1": PASSWORD, "password2": PASSWORD}
    assert "Join the league" in words(guest.post(signup, form, follow=True))
    assert league.memberships.count() == 1
    assert "You have joined Ridge walkers" in words(guest.post(path, follow=True))
    assert guest.get(path).url == f"/leagues/{league.pk}/"
    assert "Ridge walkers 2 members" in words(guest.get("/leagues/"))


def test_the_monthly_table_holds_members_only(league, member):
    daily = make_daily("sunflower")
    for player in (member.user, make_user("outsider")):
        finish(start_ranked(player, daily))
    page = member.get(f"/leagues/{league.pk}/")
    assert "Games Total 1 bo 1 52" in words(page)
    assert "outsider" not in page.text
    assert f"/ws/leagues/{league.pk}/challenges/{daily.pk}/leaderboard/" in page.text


@pytest.mark.parametrize("action", ["renew", "revoke", "remove/bo"])
def test_only_the_owner_manages_it_and_each_action_ends_the_old_link(
    league, caller, member, guest, action
):
    old, path = invitation(league), f"/leagues/{league.pk}/{action}/"
    another = Caller(make_user("cy"))
    members.join(another.user, league.invite_token)
    assert another.post(path).status_code == 403
    assert Caller(make_user("outsider")).post(path).status_code == 404
    assert guest.post(path).url.startswith("/accounts/login/")
    assert caller.get(path).url == f"/leagues/{league.pk}/"
    assert guest.get(old).status_code == 200

    assert caller.post(path, follow=True).status_code == 200
    dead = guest.get(old)
    assert dead.status_code == 404
    assert "no longer valid" in dead.text
    assert member.get(f"/leagues/{league.pk}/").status_code == (404 if "bo" in action else 200)


def test_removing_someone_who_is_not_a_member_changes_nothing(league, caller):
    make_user("outsider")
    old = invitation(league)
    assert caller.post(f"/leagues/{league.pk}/remove/outsider/").status_code == 404
    assert invitation(league) == old


def test_an_owner_who_leaves_hands_over(league, caller, member):
    page = f"/leagues/{league.pk}/"
    assert "You have left" in words(caller.post(f"{page}leave/", follow=True))
    assert caller.get(page).status_code == 404
    assert "bo Owner" in words(member.get(page))


def test_joining_a_full_league_by_name_keeps_the_account_and_says_why(guest, league, monkeypatch):
    monkeypatch.setattr(members, "MAX_MEMBERS", 1)
    page = guest.post(invitation(league), {"username": "zed"}, follow=True)
    assert "This league is full" in words(page)
    assert (page.status_code, page.context["user"].username) == (200, "zed")
