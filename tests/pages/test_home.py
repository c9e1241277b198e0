import re
from datetime import timedelta

import pytest

from apps.challenges.models import Challenge
from apps.challenges.voiding import void
from apps.core import clock
from tests.pages.reading import links, words
from tests.support.factories import (
    finish,
    make_daily,
    make_special,
    make_user,
    play,
    start_free,
    start_ranked,
)


def test_a_guest_is_one_tap_from_each_game_even_if_no_task_has_run(guest):
    page = guest.get("/")
    wanted = {f"/{way}/{game}/" for way in ("play", "daily") for game in ("summit", "sunflower")}
    assert wanted <= set(links(page))
    assert words(page).count("Not checked") == Challenge.objects.count() == 2


def test_the_countdown_is_the_servers(guest, time_machine):
    time_machine.move_to(clock.now().replace(hour=22, minute=58, second=55, microsecond=0), False)
    assert 'data-countdown="3665">01:01:05<' in guest.get("/").text


def test_it_follows_the_player_through_a_daily(caller, user):
    daily = make_daily()
    assert words(caller.get("/")).count("Not played yet") == 2
    attempt = play(start_ranked(user, daily), ["d"])
    assert "Your game is under way" in words(caller.get("/"))
    finish(start_ranked(make_user("bo"), daily))
    caller.call(f"attempts/{attempt.pk}/resign/")
    said = words(caller.get("/"))
    assert "You scored 0, and are 2nd of 2. See your result Play a free deal" in said
    assert "See what the coach says Day streak 1" in said


def test_each_button_leads_where_it_says(guest, caller):
    for client in (guest, caller):
        page = client.get("/")
        assert words(page).count("Today’s deal · #1") == 2
        assert re.findall(r'class="button( gold)?" href="([^"]*)">([^<]*)', page.text) == [
            (" gold", "/daily/summit/", "Play today’s deal"),
            ("", "/play/summit/", "Play a free deal"),
            (" gold", "/daily/sunflower/", "Play today’s deal"),
            ("", "/play/sunflower/", "Play a free deal"),
        ]


def test_a_players_own_state_takes_the_place_of_the_slogan(guest, caller, user, time_machine):
    def heading(client):
        return re.search("<h1>(.*)</h1>", client.get("/").text)[1]

    summit, sunflower = make_daily(), make_daily("sunflower")
    assert heading(guest) == "One deal a day, the same for everyone"
    assert heading(caller) == "2 deals to play today"
    assert "streak" not in words(caller.get("/"))
    attempt = start_ranked(user, summit)
    assert heading(caller) == "Summit Solitaire is under way"
    finish(attempt, 1)
    assert heading(caller) == "Mount Sunflower is still to play"
    void(sunflower.pk, "The cards leaked.")
    assert heading(caller) == "All done for today"
    time_machine.shift(timedelta(days=1))
    assert words(caller.get("/")).count("Play today to keep your 1-day streak.") == 1


def test_a_player_is_not_all_done_while_another_deal_is_left(caller, user, time_machine):
    def heading():
        return re.search("<h1>(.*)</h1>", caller.get("/").text)[1]

    daily = make_daily()
    cup = make_special(title="The <cup>", closes_at=clock.now() + timedelta(minutes=5))
    void(make_daily("sunflower").pk, "The cards leaked.")
    assert heading() == "Summit Solitaire is still to play"
    finish(start_ranked(user, daily), 1)
    assert heading() == "The &lt;cup&gt; is still to play"
    attempt = start_ranked(user, cup)
    time_machine.shift(timedelta(minutes=6))
    assert heading() == "The &lt;cup&gt; is under way"
    finish(attempt, 1)
    assert heading() == "All done for today"


def test_a_cached_card_follows_its_reader_and_its_labels(guest, caller):
    daily = make_daily()
    assert "Not played yet" in words(caller.get("/"))
    assert "Not played yet" not in words(guest.get("/"))
    Challenge.objects.filter(pk=daily.pk).update(appraised=True, winnable=True, difficulty="hard")
    assert "Can be won Hard" in words(guest.get("/"))


def test_yesterdays_rank_and_review_wait_for_the_sealing(caller, user, time_machine):
    attempt = finish(start_ranked(user, make_daily()))
    review = f"/attempts/{attempt.pk}/review/"
    time_machine.shift(timedelta(hours=12, minutes=30))
    page = caller.get("/")
    assert "Yesterday, so far 1st of 1" in words(page)
    assert review not in links(page)
    time_machine.shift(timedelta(hours=1))
    page = caller.get("/")
    assert "Yesterday 1st of 1" in words(page)
    assert review in links(page)


def test_a_game_under_way_at_midnight_is_offered_until_it_is_sealed(caller, user, time_machine):
    attempt = play(start_ranked(user, make_daily()), ["d"])
    time_machine.shift(timedelta(hours=12, minutes=30))
    page = caller.get("/")
    assert "your game counts if you finish by 01:00 UTC" in words(page)
    assert f"/attempts/{attempt.pk}/" in links(page)
    time_machine.shift(timedelta(hours=1))
    page = caller.get("/")
    assert "Finish it" not in words(page)
    assert "Yesterday 1st of 1" in words(page)


def test_a_free_games_review_is_offered_at_once(caller, user):
    attempt = finish(start_free(user), 3)
    assert f"/attempts/{attempt.pk}/review/" in links(caller.get("/"))


@pytest.mark.parametrize(
    ("fields", "label"),
    [
        ({"appraised": True, "winnable": None}, "Not proved winnable"),
        ({"appraised": True, "winnable": True, "difficulty": "hard"}, "Can be won Hard"),
        ({"known": True}, "Known deal"),
    ],
)
def test_a_special_is_listed_with_its_labels(guest, fields, label):
    special = make_special(title="Midsummer", **fields)
    page = guest.get("/")
    assert label in words(page).rpartition("Midsummer")[2]
    assert f"/challenges/{special.pk}/play/" in links(page)


def test_a_voided_daily_gives_its_reason_before_and_after_it_is_replaced(guest):
    void(make_daily().pk, "The cards leaked.")
    page = guest.get("/")
    assert "The cards leaked." in words(page)
    assert "/daily/summit/" not in links(page)
    make_daily(seed="another")
    page = guest.get("/")
    assert "This deal replaces one that was cancelled: The cards leaked." in words(page)
    assert links(page).count("/daily/summit/") == 1


def test_an_announced_special_counts_down_and_the_page_looks_again_as_it_opens(guest, time_machine):
    time_machine.move_to(clock.now().replace(microsecond=0), tick=False)
    special = make_special(title="Quiz", opens_at=clock.now() + timedelta(hours=2), announced=True)
    page = guest.get("/")
    assert "Special · 15 Mar, 14:00 UTC Quiz Opens in 02:00:00" in words(page)
    assert 'data-changes-in="7201"' in page.text
    time_machine.move_to(special.opens_at)
    page = guest.get("/")
    assert "Opens in" not in words(page)
    assert f"/challenges/{special.pk}/play/" in links(page)


def test_only_a_special_under_way_has_a_clock_at_the_table(caller, user, time_machine):
    time_machine.move_to(clock.now().replace(microsecond=0), tick=False)
    special = make_special(closes_at=clock.now() + timedelta(minutes=8), extra_time=timedelta(0))
    path = f"/challenges/{special.pk}/play/"
    assert "Ends in 00:08:00" in words(caller.get(path))
    attempt = start_ranked(user, special)
    assert "Ends in 00:08:00" in words(caller.get(path))
    finish(attempt, 1)
    for each in (path, "/daily/summit/"):
        assert "Ends in" not in words(caller.get(each))
