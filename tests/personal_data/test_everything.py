import json

from apps.leagues import members
from apps.play import moderation
from tests.support.contests import ended_season, finished_race
from tests.support.factories import finish, make_daily, make_user, play, start_free, start_ranked
from tests.support.vectors import WINS


def download(caller, kind):
    return caller.get(f"/account/export/{kind}/").getvalue().decode()


def test_a_new_accounts_download_is_whole(caller):
    everything = json.loads(download(caller, "everything"))
    assert (everything["account"]["player"], everything["games"]) == ("ada", [])
    assert "/account/export/everything/" in caller.get("/account/delete/").text


def test_one_file_holds_the_account_its_leagues_and_every_game_with_its_score(caller, user):
    user.emailaddress_set.create(email="ada@example.org", primary=True)
    members.create_league(user, 'The "Office"')
    members.join(user, members.create_league(make_user("bo"), "Zürich").invite_token)
    public = finish(start_free(user, seed="public"), 0)
    ranked = moderation.remove_result(finish(start_ranked(user, make_daily())).pk, "Scouted")
    running = play(start_free(user), WINS["summit"]["moves"][:9])

    text = download(caller, "everything")
    account, leagues, games, *rest = json.loads(text).values()
    assert rest == [[]] * 4
    assert account["emails"] == [{"email": "ada@example.org", "verified": False, "primary": True}]
    owns = {league["name"]: league["is_owner"] for league in leagues}
    assert owns == {'The "Office"': True, "Zürich": False}
    assert [(game["id"], game["score"], game["removal_reason"]) for game in games] == [
        (str(public.pk), 0, None),
        (str(ranked.pk), ranked.score, "Scouted"),
        (str(running.pk), running.playthrough.position.score, None),
    ]
    assert min(game["score"] for game in games[1:]) > 0
    assert [("deck" in game, "seed" in game) for game in games] == [(True, True)] + [
        (False, False)
    ] * 2
    assert (ranked.deck in text, user.password in text) == (False, False)

    apart = download(caller, "games") + download(caller, "secret")
    assert list(map(json.loads, apart.splitlines())) == games


def test_it_holds_races_seasons_and_past_leagues(caller, user):
    owner = make_user("bo")
    league = members.join(user, members.create_league(owner, "Zürich").invite_token)
    ended_season(league, user, owner)
    race = finished_race(owner, user, title="Friday")
    members.leave(user, league)

    everything = json.loads(download(caller, "everything"))

    assert [each["name"] for each in everything["past_leagues"]] == ["Zürich"]
    assert [(each["rank"], each["points"]) for each in everything["seasons"]] == [(1, 1.5)]
    [raced] = everything["races"]
    assert (raced["id"], raced["title"], raced["points"]) == (str(race.pk), "Friday", 1.5)
    assert raced["attempts"]["1"] in [game["id"] for game in everything["games"]]
