import pytest
from websockets.exceptions import ConnectionClosed

from apps.core import relay
from apps.leagues import members
from apps.standings.company import LATELY
from tests.support.clients import Caller
from tests.support.factories import finish, make_daily, make_user, play, start_ranked


def test_members_hear_how_far_each_has_got_until_they_are_removed(
    site, user, time_machine, monkeypatch
):
    monkeypatch.setattr(relay, "POLL_SECONDS", 0.05)
    daily, league = make_daily(), members.create_league(user, "Ridge")
    bo, cy = make_user("Ábel"), make_user("cy")
    for friend in (cy, bo):
        members.join(friend, league.invite_token)
    start_ranked(make_user("outsider"), daily)
    start_ranked(cy, make_daily("sunflower"))

    path = f"/ws/leagues/{league.pk}/challenges/{daily.pk}/leaderboard/"
    with site.socket(path, Caller(cy)) as socket:

        def next_lists():
            lists = socket.read_until(lambda message: "members" in message)["members"]
            return lists["playing"], lists["paused"], lists["yet_to_play"]

        assert socket.read()["total"] == 0
        socket.connection.send('{"company": true}')
        assert next_lists() == ([], [], ["ada", "Ábel", "cy"])
        attempt = start_ranked(bo, daily)
        assert next_lists() == (["Ábel"], [], ["ada", "cy"])
        time_machine.shift(LATELY)
        assert next_lists() == ([], ["Ábel"], ["ada", "cy"])
        attempt = play(attempt, ["d"])
        assert next_lists() == (["Ábel"], [], ["ada", "cy"])
        finish(attempt, 0)
        assert next_lists() == ([], [], ["ada", "cy"])

        members.remove_member(user, league, cy)
        with pytest.raises(ConnectionClosed):
            next_lists()
