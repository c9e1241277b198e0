import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from apps.accounts.players import Player
from apps.play import starts
from apps.play.models import Attempt
from apps.play.moderation import remove_result
from apps.reviews.coached_games import COACHES_READ
from apps.reviews.models import Analysis
from tests.pages.histories import give_history
from tests.pages.reading import words
from tests.support.coaching import give_coach
from tests.support.factories import finish, make_daily, start_free, start_ranked
from tests.support.vectors import WINS

PROFILE = "/players/ada/"


def rate(user, *accuracies):
    for accuracy in accuracies:
        give_coach(finish(start_free(user), 1), accuracy=accuracy)


def chart(caller, **query):
    return caller.get(PROFILE, query).context["summaries"][0]["accuracy"]


def drawn(caller, **query):
    accuracy = chart(caller, **query)
    return [dot.game.said for dot in accuracy.dots] if accuracy else []


@pytest.mark.parametrize(
    ("accuracies", "sentence"),
    [
        ([0], "0 out of 100 in 1 game. A few more will show a trend."),
        ([99.9], "99 out of 100 in 1 game."),
        ([70, None, 90], "80 out of 100, on average over 2 games."),
        (
            [1, 50, 60, 70, 80, 90, 100],
            "Higher lately: 90 over the last 3 games, and 60 over",
        ),
        ([90] * 3 + [61.2] * 3, "Lower lately: 61 over the last 3 games, and 90 over the 3"),
        ([0] * 2 + [100] * 20, "Steady: 100 over the last 10 games, and the 10 before."),
    ],
)
def test_the_trend_in_words(guest, user, accuracies, sentence):
    rate(user, *accuracies)
    assert sentence in words(guest.get(PROFILE))


def test_each_dot_stands_level_with_its_number_on_the_axis(guest, user):
    rate(user, 40, 100, 100)
    accuracy = chart(guest)
    heights = dict(accuracy.scale)
    assert list(heights) == [40, 60, 80, 100]
    assert [dot.y for dot in accuracy.dots] == [heights[40], heights[100], heights[100]]
    assert accuracy.dots[-1].line_y == pytest.approx(heights[80])
    assert heights[100] < heights[40]


def test_others_learn_nothing_of_an_unsealed_daily(guest, caller, user, time_machine):
    rate(user, 70)
    ranked = finish(start_ranked(user, make_daily()), 1)
    before = words(guest.get(PROFILE))
    give_coach(ranked, accuracy=93)
    assert words(guest.get(PROFILE)) == before
    assert (drawn(guest), drawn(caller)) == ([70], [70, 93])
    time_machine.move_to(ranked.challenge.seals_at + timedelta(seconds=1))
    assert drawn(guest) == [70, 93]
    assert (drawn(guest, scope="ranked"), drawn(guest, scope="free")) == ([93], [70])
    remove_result(ranked.pk, "Scouted")
    assert (drawn(guest), drawn(caller)) == ([70], [70, 93])


def test_practice_is_left_out_and_the_owner_is_told_of_unrated_games(guest, caller, user):
    give_coach(finish(starts.practise_seed(Player(user.pk), "summit", WINS["summit"]["seed"]), 1))
    finish(start_free(user), 1)
    give_coach(finish(start_free(user), 1), version=0)
    finish(start_free(user, "sunflower"), 1)  # Its coach gives no accuracy.
    assert (drawn(caller), words(caller.get(PROFILE)).count("Accuracy")) == ([], 1)
    assert "The coach has not seen 2 of your recent games" in words(caller.get(PROFILE))
    assert "Accuracy" not in words(guest.get(PROFILE))
    rate(user, 70)
    assert "has not seen 2" in words(caller.get(PROFILE))
    assert "has not seen" not in words(guest.get(PROFILE))


def test_a_long_history_costs_no_more_queries_and_no_whole_answer_is_read(guest, user):
    def queries():
        with CaptureQueriesContext(connection) as made:
            guest.get(PROFILE)
        return [query["sql"] for query in made]

    give_history(user, [], free=2)
    rate(user, 70)
    queries()
    few = queries()
    give_history(user, [], free=100)
    for attempt in Attempt.objects.filter(game="summit", analysis=None):
        give_coach(attempt)
    assert Analysis.objects.count() > COACHES_READ == len(drawn(guest))
    assert drawn(guest)[-1] == 70
    assert len(queries()) == len(few)
    assert not any(re.search(r'(SELECT|,) "reviews_analysis"."answer"[ ,]', sql) for sql in few)
    if connection.vendor == "sqlite":
        [latest] = [sql for sql in few if "has_coach" in sql]
        plan = str(connection.cursor().execute(f"EXPLAIN QUERY PLAN {latest}").fetchall())
        assert ("attempts_of_user" in plan, "TEMP B-TREE" in plan) == (True, False)
