import pytest
from websockets.exceptions import ConnectionClosed

from apps.core import clock
from apps.core.refusals import Forbidden, Malformed, NotFound
from apps.leagues import boards, members
from apps.leagues.models import League
from tests.support.clients import Caller, refusal
from tests.support.factories import finish, make_daily, make_user, start_ranked


@pytest.fixture
def league(user):
    return members.create_league(user, "  The   Ridge\n")


@pytest.fixture
def friend(league):
    friend = make_user("friend")
    members.join(friend, league.invite_token)
    return friend


@pytest.mark.parametrize("name", ["", " \n", "x" * 61, "a\0b"])
def test_a_bad_name_is_refused(user, name):
    with pytest.raises(Malformed):
        members.create_league(user, name)


def test_joining_twice_is_joining_once(league, friend):
    members.join(friend, league.invite_token)
    assert (league.name, league.memberships.count()) == ("The Ridge", 2)


def test_only_the_owner_revokes_and_a_revoked_link_is_dead(user, league, friend):
    with pytest.raises(Forbidden):
        members.revoke_invitation(friend, league)
    old = league.invite_token
    members.revoke_invitation(user, league)
    stranger = make_user("stranger")
    for token in (old, ""):
        with pytest.raises(NotFound):
            members.join(stranger, token)
    members.renew_invitation(user, league)
    assert members.join(stranger, league.invite_token) == league


def test_a_removed_member_cannot_return_by_the_old_link(user, league, friend):
    with pytest.raises(Forbidden):
        members.remove_member(friend, league, user)
    members.remove_member(user, league, friend)
    with pytest.raises(NotFound):
        members.join(friend, league.invite_token)


def test_a_league_passes_on_and_ends_with_its_last_member(user, league, friend):
    members.leave(user, league)
    assert League.objects.get().owner == friend
    members.leave(friend, league)
    assert not League.objects.exists()


def test_sizes_are_limited(user, league, friend, monkeypatch):
    monkeypatch.setattr(members, "MAX_MEMBERS", 2)
    monkeypatch.setattr(members, "MAX_LEAGUES", 1)
    with pytest.raises(Forbidden, match="full"):
        members.join(make_user("third"), league.invite_token)
    with pytest.raises(Forbidden, match="at most"):
        members.create_league(user, "Another")
    assert League.objects.count() == 1


def test_boards_rank_members_only_and_are_theirs_alone(caller, league, friend):
    daily, outsider = make_daily(), make_user("outsider")
    for player, moves in ((outsider, None), (friend, 5), (caller.user, 1)):
        finish(start_ranked(player, daily), moves)
    route = f"leagues/{league.pk}/challenges/{daily.pk}/leaderboard/"
    board = caller.read(route).json()
    assert [(entry["rank"], entry["player"]) for entry in board["entries"]] == [
        (1, "friend"),
        (2, "ada"),
    ]
    assert board["me"]["rank"] == 2
    month = boards.month_rows(league, "summit", clock.today())
    assert [(row.rank, row.player, row.value) for row in month] == [
        (1, "friend", 70),
        (2, "ada", 10),
    ]
    assert refusal(Caller(outsider).read(route)) == (404, "not_found")


def test_the_board_is_live_until_one_is_removed(site, caller, league, friend):
    daily = make_daily()
    path = f"/ws/leagues/{league.pk}/challenges/{daily.pk}/leaderboard/"
    with site.socket(path, caller) as owners, site.socket(path, Caller(friend)) as friends:
        assert owners.read()["total"] == friends.read()["total"] == 0
        finish(start_ranked(friend, daily), 1)
        assert owners.read()["total"] == friends.read()["total"] == 1
        members.remove_member(caller.user, league, friend)
        assert owners.read()["total"] == 0
        with pytest.raises(ConnectionClosed):
            friends.read()
