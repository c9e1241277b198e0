import re
from datetime import timedelta
from uuid import uuid4

from apps.accounts.players import Player
from apps.challenges.voiding import void
from apps.games.summit import SUMMIT
from apps.pages import plots
from apps.play.guests import adopt
from apps.play.models import Attempt
from apps.play.moderation import remove_result
from tests.pages.histories import give_history
from tests.pages.reading import links, words
from tests.support.factories import finish, make_daily, make_user, start_free, start_ranked

PROFILE = "/players/ada/"


def test_figures_for_all_ranked_and_free_games(guest, user):
    finish(start_ranked(user, make_daily("sunflower")))
    finish(start_free(user, "sunflower"), 1)
    finish(start_free(user, "sunflower"), 1)
    for scope, figures in {
        "all": "Played 3 Won 1 Winning percentage 33.33%",
        "ranked": "Played 1 Won 1 Winning percentage 100% Average score 52 Best score 52",
        "free": "Played 2 Won 0 Winning percentage 0%",
    }.items():
        page = guest.get(PROFILE, {"scope": scope})
        assert f"Mount Sunflower {figures}" in words(page)
        assert len(page.context["history"].attempts) == int(figures.split()[1])


def test_sunflower_stands_beside_the_published_records_and_the_site(guest, user):
    finish(start_free(user, "sunflower"))
    finish(start_free(make_user("bo"), "sunflower"))
    assert (
        "ada 1 1 100% 52 Randy Rasa 1,186 735 61.97% 35.20 "
        "His wife 9,974 5,138 51.51% 30.33 This site 2 2 100% 52"
    ) in words(guest.get(PROFILE))


def test_a_game_is_linked_only_for_those_who_may_open_it(guest, caller, user, time_machine):
    attempt = finish(start_ranked(user, make_daily()))
    review = f"/attempts/{attempt.pk}/review/"
    assert links(caller.get(PROFILE)).count(review) == 2  # As the best score, and in the history.
    assert str(attempt.pk) not in guest.get(PROFILE).text
    time_machine.shift(timedelta(days=1))
    assert links(guest.get(PROFILE)).count(review) == 2
    assert guest.get(review).status_code == 200


def test_results_taken_away_are_marked_for_their_player_and_left_out_for_others(
    guest, caller, user
):
    remove_result(finish(start_ranked(user, make_daily())).pk, "Too good.")
    void(finish(start_ranked(user, make_daily("sunflower"))).challenge_id, "Leaked.")
    marked = "Won Cancelled .* Won Removed This result was removed, and does not count: Too good."
    assert re.search(marked, words(caller.get(PROFILE)))
    assert "No finished games here" in words(guest.get(PROFILE))


def test_a_guests_games_are_marked_and_count_for_the_best_score_only(guest, user):
    visitor = Player(guest_id=uuid4())
    finish(start_free(visitor, "sunflower"))
    adopt(visitor.guest_id, user)
    text = words(guest.get(PROFILE))
    assert "Mount Sunflower Best score 52 The best score is from" in text
    assert "Won As a guest" in text


def test_the_history_walks_every_game_once_in_both_directions(guest, user):
    give_history(user, [], free=40)

    def walk(page, rel):
        pages = [page]
        while link := re.search(f'rel="{rel}" href="([^"#]*)', pages[-1].text):
            pages.append(guest.get(PROFILE + link[1].replace("&amp;", "&")))
        return pages, [page.context["history"].attempts for page in pages]

    pages, older = walk(guest.get(PROFILE), "next")
    assert [game for games in older for game in games] == list(
        Attempt.objects.order_by("-began_at")
    )
    assert walk(pages[-1], "prev")[1] == older[::-1]


def test_the_calendar_and_the_charts_are_text_too(guest, user):
    finish(start_ranked(user, make_daily("sunflower")))
    finish(start_free(user, "sunflower"))
    text = words(guest.get(PROFILE))
    assert "14 15 1st 16" in text
    assert "Day streak 1 ‹" in text
    assert "Score Games 52 2" in text
    assert "Day Result Score 15 Mar 2027 Won 52 15 Mar 2027 Won 52" in text


def test_a_histogram_reaches_its_highest_score_and_scales_to_its_tallest_bar():
    bars = plots.histogram(SUMMIT, {0: 1, 3_000: 4}, my_score=3_150)
    assert [(bar.low, bar.high, bar.mine) for bar in bars if bar.count] == [
        (0, 199, False),
        (3_000, 3_199, True),
    ]
    assert bars[-1].height == 4 * bars[0].height
    assert bars[-1].left + bars[-1].width <= 100


def test_a_bot_is_labelled(guest, user):
    make_user("bot-yak", is_bot=True, is_demo=True)
    assert "is a bot, not a person" in words(guest.get("/players/BOT-yak/"))
    assert "is a bot" not in words(guest.get(PROFILE))
