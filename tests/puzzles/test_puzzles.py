"""In Summit's winning line, move 13 is "1", and the others are "2", "4", "5" and "d"."""

import json
import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from apps.accounts.players import Player
from apps.core import clock
from apps.personal_data.deletion import delete_account
from apps.play import endings, starts
from apps.play.models import Attempt
from apps.puzzles import answers
from apps.puzzles.models import Progress
from apps.reviews import coached_games
from apps.reviews.models import Analysis
from tests.pages.histories import give_history
from tests.pages.reading import links, words
from tests.play.test_secrecy import twin_of
from tests.support.analyses import worked_out
from tests.support.clients import Caller, refusal
from tests.support.coaching import give_coach
from tests.support.factories import finish, make_daily, make_user, play, start_free, start_ranked
from tests.support.vectors import WINS
from tests.support.waiting import at_once

PAGE = "/puzzles/"


@pytest.fixture
def attempt(user):
    return give_coach(finish(start_free(user), 16), {13: 120.5, 0: 30}, also_good=["4"])


def shown(caller, **query):
    setup = caller.get(PAGE, query).context.get("setup")
    return setup and (setup["attempt"], setup["at"])


def answer(caller, attempt, move, at=13):
    return caller.call(f"attempts/{attempt.pk}/puzzle/", {"at": at, "move": move})


def test_a_real_mistake_is_served_back_and_solved_by_the_coachs_move(caller, user):
    ended = endings.resign(play(start_free(user), [*WINS["summit"]["moves"][:5], "d"]).pk)
    assert "The coach has not seen 1 of your recent games" in words(caller.get(PAGE))
    worst = worked_out(caller, f"attempts/{ended.pk}/review/")["coach"]["key_moves"][0]
    assert shown(caller) == (ended.pk, worst["at"])
    verdict = answer(caller, ended, worst["better"], worst["at"]).json()
    assert verdict["solved"]
    assert (verdict["played"], verdict["why"]) == (worst["move"], worst["why"])


@pytest.mark.parametrize("move", ["2", "4"])
def test_any_good_move_solves_it_and_it_leaves_for_good(caller, attempt, move, time_machine):
    assert shown(caller) == (attempt.pk, 13)
    assert answer(caller, attempt, move).json() == {
        "move": move,
        "solved": True,
        "returns_at": None,
        "played": "1",
        "better": "2",
        "why": "No other move does better.",
        "cost": 120.5,
        "cost_text": "about 121 points",
    }
    time_machine.shift(timedelta(days=30))
    assert shown(caller) == (attempt.pk, 0)
    assert "Solved 1 To do 1 Coming back 0" in words(caller.get(PAGE))


@pytest.mark.parametrize("move", ["1", "d", None])
def test_a_miss_comes_back_first_after_a_day(caller, user, attempt, move, time_machine):
    assert not answer(caller, attempt, move, at=13).json()["solved"]
    answer(caller, attempt, "d", at=0)
    empty = words(caller.get(PAGE))
    assert "All done for now" in empty
    assert "comes back on 16 Mar, 12:00 UTC. Solved 1 To do 0 Coming back 1" in empty

    give_coach(finish(start_free(user), 1), {0: 900})
    time_machine.shift(timedelta(days=1))
    assert shown(caller) == (attempt.pk, 13)
    assert "You missed this one last time" in words(caller.get(PAGE))
    assert answer(caller, attempt, "2").json()["solved"]
    assert Progress.objects.get(at=13).tries == 2


def test_a_miss_outlasts_its_games_place_among_the_latest(caller, user, attempt, monkeypatch):
    monkeypatch.setattr(coached_games, "COACHES_READ", 1)
    with clock.pretend(clock.now() - timedelta(days=1)):
        answer(caller, attempt, "d")
    give_coach(finish(start_free(user), 1))
    assert shown(caller) == (attempt.pk, 13)
    answer(caller, attempt, "2")
    assert shown(caller) is None


def test_only_the_first_answer_counts_so_the_verdict_is_no_crib(caller, attempt):
    first = answer(caller, attempt, "d").json()
    assert [answer(caller, attempt, move).json() for move in ("d", "2")] == [first, first]
    assert Progress.objects.values_list("tries", "solved").get() == (1, False)


def test_answers_that_race_count_once(transactional_db, attempt):
    verdicts = at_once(*[lambda m=move: answers.answer(attempt, 13, m) for move in "2d2d"])
    assert len({verdict["move"] for verdict in verdicts}) == 1
    assert Progress.objects.get().tries == 1


@pytest.mark.parametrize(
    ("body", "refused", "cause"),
    [
        ({"at": 13, "move": "3"}, (422, "illegal_move"), "not one rank above or below"),
        ({"at": 13, "move": "u"}, (422, "illegal_move"), "no move to undo"),
        ({"at": 13, "move": "9"}, (400, "malformed"), "'9' is not a move"),
        ({"at": 13, "move": 2}, (400, "malformed"), '"move"'),
        ({"at": 13}, (400, "malformed"), '"move"'),
        ({"at": "x", "move": "2"}, (400, "malformed"), '"at"'),
        ({"at": 12, "move": "d"}, (404, "not_found"), "not one of your puzzles"),
        ({"at": -3, "move": "d"}, (404, "not_found"), "not one of your puzzles"),
    ],
)
def test_a_bad_answer_is_refused_by_its_cause_and_costs_nothing(
    caller, attempt, body, refused, cause
):
    reply = caller.call(f"attempts/{attempt.pk}/puzzle/", body)
    assert refusal(reply) == refused
    assert cause in reply.json()["error"]["message"]
    assert not Progress.objects.exists()


def test_what_makes_no_puzzle(caller, user):
    practice = starts.practise_seed(Player(user.pk), "summit", WINS["summit"]["seed"])
    for ended, at in [
        (give_coach(finish(practice, 1), {0: 50}), 0),
        (give_coach(finish(start_free(user), 2), {2: 50}), 2),  # Resigning.
        (give_coach(finish(start_free(user), 1), {0: 50}, version=0), 0),
        (give_coach(finish(start_free(make_user("bo")), 1), {0: 50}), 0),
    ]:
        assert refusal(answer(caller, ended, "d", at)) == (404, "not_found")
    page = caller.get(PAGE)
    assert "No puzzles yet" in words(page)
    assert {"/play/summit/", "/players/ada/#history"} <= set(links(page))


def test_the_cards_that_had_left_the_table_are_shown(caller, attempt):
    position = attempt.playthrough.steps()[13].position
    left = {position.open, *position.stock, *(card for pile in position.columns for card in pile)}
    gone = caller.get(PAGE).context["gone"]
    assert (len(gone), set(gone)) == (13, set(attempt.cards) - left)


def test_a_damaged_game_does_not_block_the_rest(caller, user, attempt):
    other = give_coach(finish(start_free(user), 1), {0: 20})
    Attempt.objects.filter(pk=attempt.pk).update(log="9")
    assert shown(caller) == (other.pk, 0)


def test_each_game_has_its_own_order_and_the_other_follows(caller, user, attempt, settings):
    flower = give_coach(finish(start_free(user, "sunflower"), 8), {3: 12, 5: 35})
    assert shown(caller, game="sunflower") == (flower.pk, 5)
    verdict = answer(caller, flower, "3-4x2", at=5).json()
    assert verdict["solved"]
    assert re.match("about 35 .*chance", verdict["cost_text"])
    settings.GAMES = ["summit"]
    assert "To do 2" in words(caller.get(PAGE))
    settings.GAMES = ["summit", "sunflower"]
    answer(caller, flower, None, at=3)
    assert shown(caller, game="sunflower") == (attempt.pk, 13)
    assert "“game” must be one of these" in caller.get(PAGE, {"game": "x"}).text


@pytest.mark.parametrize("game", WINS)
def test_nothing_sent_depends_on_a_hidden_card_nor_the_page_on_the_answer(
    caller, user, game, time_machine
):
    time_machine.move_to(clock.now(), tick=False)
    ranked = give_coach(finish(start_ranked(user, make_daily(game)), 1), {0: 50})

    def page():
        return re.sub(r"\b[0-9a-zA-Z]{64}\b", "…", caller.get(PAGE).text)

    def replies():
        sent = [page(), answer(caller, ranked, "d", at=0).text]
        Progress.objects.all().delete()
        return sent

    before = replies()
    assert json.dumps(ranked.playthrough.steps()[0].position.view()) in before[0]
    Attempt.objects.update(seed="another", deck=" ".join(twin_of(game, ranked.cards)))
    assert replies() == before

    coach = Analysis.objects.get()
    coach.answer["key_moves"][0] |= {"move": "7", "better": "6", "good": ["6"], "cost": 7_777}
    coach.save()
    assert page() == before[0]


def test_queries_are_as_many_with_a_long_history_and_read_no_whole_answer(caller, user, attempt):
    def queries():
        with CaptureQueriesContext(connection) as made:
            assert shown(caller) == (attempt.pk, 13)
        return [query["sql"] for query in made]

    queries()
    few = queries()
    give_history(user, [], free=100)
    for old in Attempt.objects.filter(game="summit").exclude(pk=attempt.pk):
        give_coach(old, {0: 20})
    assert len(queries()) == len(few)
    assert f"To do {coached_games.COACHES_READ + 1} " in words(caller.get(PAGE))
    assert not any(re.search(r'(SELECT|,) "reviews_analysis"."answer"[ ,]', sql) for sql in few)


def test_the_profile_links_there_for_its_owner_alone(caller, guest):
    finish(start_free(caller.user), 1)
    assert PAGE in links(caller.get("/players/ada/"))
    for visitor in (guest, Caller(make_user("bo"))):
        assert PAGE not in links(visitor.get("/players/ada/"))


def test_answers_are_downloaded_and_deleted_with_the_account(caller, user, attempt, time_machine):
    time_machine.move_to("2027-03-15 13:00+00:00", tick=False)
    answer(caller, attempt, "d")
    assert json.loads(caller.get("/account/export/everything/").getvalue())["puzzles"] == [
        {
            "attempt": str(attempt.pk),
            "at": 13,
            "move": "d",
            "solved": False,
            "tries": 1,
            "answered_at": "2027-03-15T13:00:00+00:00",
        }
    ]
    delete_account(user)
    assert not Progress.objects.exists()
