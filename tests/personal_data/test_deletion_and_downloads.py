import json

from apps.accounts.models import User
from apps.accounts.players import Player
from apps.core import clock
from apps.engine.records import replay_record
from apps.leagues import members
from apps.leagues.models import League
from apps.personal_data.deletion import delete_account
from apps.personal_data.downloads import export_games
from apps.play import starts
from apps.play.models import Attempt
from apps.standings import site_boards
from apps.standings.boards import Leaderboard
from apps.standings.models import Result
from tests.support.factories import (
    finish,
    make_daily,
    make_special,
    make_user,
    play,
    start_free,
    start_ranked,
)


def test_an_export_replays_and_keeps_secret_cards_out(user):
    ended = finish(play(start_free(user, "sunflower"), ["5-f", "u"]))
    practice = play(starts.practise_seed(Player(user.pk), "summit", "雪"), ["d", "u"])
    secret = [
        finish(start_ranked(user, make_daily(seed="s3cret")), 0),
        start_free(user, seed="hush"),
    ]

    views = [replay_record(line).position.view() for line in export_games(user, secret=False)]
    assert views == [attempt.playthrough.position.view() for attempt in (ended, practice)]
    withheld = [json.loads(line) for line in export_games(user, secret=True)]
    assert [record["view"] for record in withheld] == [
        a.playthrough.position.view() for a in secret
    ]
    assert not any(record.keys() & {"seed", "deck"} for record in withheld)


def test_boards_and_leagues_are_right_after_a_deletion(user, guest):
    other, boards = make_user("other"), [make_daily(), make_special()]
    shared, lone = members.create_league(user, "Shared"), members.create_league(user, "Alone")
    members.join(other, shared.invite_token)
    for challenge in boards:
        finish(start_ranked(user, challenge))
        finish(start_ranked(other, challenge), 3)
    start_free(user)

    delete_account(user)
    for challenge in boards:
        board = guest.read(f"challenges/{challenge.pk}/leaderboard/").json()
        assert (board["total"], board["version"]) == (1, 3)
        assert [(entry["rank"], entry["player"]) for entry in board["entries"]] == [(1, "other")]
        assert list(Leaderboard(challenge).ranking().counts.values()) == [1]
    assert [row.player for row in site_boards.month_totals("summit", clock.today()).rows()] == [
        "other"
    ]
    assert (User.objects.get(), League.objects.get().owner) == (other, other)
    assert not League.objects.filter(pk=lone.pk).exists()
    assert not Attempt.objects.exclude(user=other).exists()


def test_a_deletion_rests_after_each_step_of_withdrawing_results(user, monkeypatch):
    for _ in range(3):
        finish(start_ranked(user, make_special()))
    left = []
    monkeypatch.setattr("apps.personal_data.deletion.REMOVED_AT_ONCE", 1)
    monkeypatch.setattr("time.sleep", lambda _: left.append(Result.objects.count()))
    delete_account(user)
    assert left[:3] == [2, 1, 0]
