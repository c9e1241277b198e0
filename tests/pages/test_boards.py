from datetime import timedelta

from apps.play.models import Attempt
from apps.standings import site_boards
from apps.standings.boards import Leaderboard
from apps.standings.places import places_of
from tests.pages.histories import fill_board, give_history, past_dailies
from tests.pages.reading import links, words
from tests.support.clients import Caller
from tests.support.factories import finish, make_daily, make_special, make_user, start_ranked

NAMES = [f"p{number}" for number in range(60)]


def test_a_board_pages_and_jumps_to_the_player(db):
    daily = make_daily()
    last = Caller(fill_board(daily, NAMES)[-1])
    path = f"/challenges/{daily.pk}/"

    first = last.get(path)
    assert "data-leaderboard" in first.text
    assert len(first.context["entries"]) == 50
    assert "Your rank 49th of 60" in words(first)
    assert "ahead of 0% of the other players" in words(first)
    assert "(you) 12" in words(first)
    assert 'id="me"' not in first.text

    jumped = last.get(path, {"page": "me"})
    assert 'id="me"' in jumped.text
    assert "data-leaderboard" not in jumped.text
    sent = last.read(f"{path[1:]}leaderboard/?page=2").json()["entries"]
    assert jumped.context["entries"] == [entry | {"is_bot": False} for entry in sent]
    assert last.get(path, {"page": 9}).context["page"].number == 2


def test_ranks_read_in_bulk_agree_with_the_boards(db):
    daily = make_daily("sunflower")
    users = fill_board(daily, NAMES[:12])
    board, table = Leaderboard(daily), site_boards.best_scores("sunflower")
    places = [places_of(user.pk, [daily])[daily.pk] for user in users]
    assert {(place.player, place.rank, place.total) for place in places} == {
        (entry["player"], entry["rank"], 12) for entry in board.entries()
    }
    assert {table.row_of(user.pk) for user in users} == set(table.rows())


def test_sealing_turns_play_into_practice_and_opens_the_replays(guest, user, time_machine):
    daily = make_daily(best_line="d", par=2_340)
    attempt = finish(start_ranked(user, daily))
    path = f"/challenges/{daily.pk}/"
    sealed_links = {f"{path}line/", f"/attempts/{attempt.pk}/review/"}

    page = guest.get(path)
    assert f"{path}play/" in links(page)
    assert not sealed_links & set(links(page))
    assert guest.post(f"{path}practice/").status_code == 403

    time_machine.shift(timedelta(days=1))
    page = guest.get(path)
    assert f"{path}play/" not in links(page)
    assert sealed_links <= set(links(page))
    assert "is 2,340" in words(page)
    assert guest.post(f"{path}practice/", follow=True).status_code == 200
    assert Attempt.objects.get(mode="practice").challenge == daily


def test_the_long_boards_keep_the_players_own_row_in_sight(db):
    last = Caller(fill_board(make_daily(), NAMES)[-1])
    assert words(last.get("/boards/")).count(" 49 p59 1 ") == 2  # The month, and all time.
    for page in (1, 2):
        assert words(last.get("/boards/summit/best/", {"page": page})).count(" 49 p59 1 ") == 1


def test_winning_percentages_need_twenty_games_and_months_can_be_turned(guest, user):
    dailies = [daily for daily in past_dailies(20) if daily.game == "sunflower"]
    give_history(user, dailies, free=0)
    give_history(make_user("bo"), dailies[:19], free=0)
    assert "1 player Rank Player Games Won 1 ada 20 20%" in words(
        guest.get("/boards/sunflower/wins/")
    )
    assert " ada 14 " in words(guest.get("/boards/sunflower/month/"))
    assert " ada 6 " in words(guest.get("/boards/sunflower/month/", {"month": "2027-02"}))


def test_the_archive_lists_closed_dailies_and_specials_by_day(caller, user):
    dailies = past_dailies(20)
    special = make_special(title="Equinox", opens_at=dailies[4].opens_at)
    today = make_daily()
    give_history(user, dailies[:1], free=0)

    latest = caller.get("/archive/")
    assert "Sunday 14 March" in words(latest)
    assert "You came 1st of 1" in words(latest)
    assert "?day=2027-03-15#day" not in links(latest)
    assert str(today.pk) not in caller.get("/archive/", {"day": "2027-03-15"}).text

    friday = caller.get("/archive/", {"day": "2027-03-12"})
    for challenge in (special, *dailies[4:6]):
        assert f"/challenges/{challenge.pk}/" in links(friday)
        assert f'action="/challenges/{challenge.pk}/practice/"' in friday.text
    assert "Sunday 28 February" in words(caller.get("/archive/", {"month": "2027-02"}))


def test_practice_takes_a_seed_exactly_as_typed(guest):
    assert (
        guest.post("/practice/", {"game": "summit", "seed": " é "}, follow=True).status_code == 200
    )
    assert Attempt.objects.values_list("mode", "seed").get() == ("practice", " é ")
    refused = guest.post("/practice/", {"game": "chess", "seed": "kept"})
    assert "chess is not one of the available choices" in words(refused)
    assert 'value="kept"' in refused.text
