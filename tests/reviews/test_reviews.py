from datetime import timedelta
from threading import Event

import pytest
from celery import signals

from apps.accounts.players import Player
from apps.challenges import vetting
from apps.core import clock, limits
from apps.operations import tasks as upkeep_tasks
from apps.play import starts
from apps.reviews import analysis_requests, readings, tasks
from apps.reviews.models import Analysis, Question
from apps.solver.coaching import METHOD_VERSION
from apps.solver.summit.simulated_players import fair_score
from tests.support.clients import Caller, refusal
from tests.support.factories import finish, make_special, make_user, play, start_free, start_ranked
from tests.support.vectors import WINS
from tests.support.waiting import eventually

REVIEWS = Analysis.objects.filter(question=Question.REVIEW)


def answer(caller, route):
    return eventually(
        lambda: (reply := caller.call(route).json())["state"] == "ready" and reply, 90
    )


def test_a_free_game_is_reviewed_by_the_worker_as_soon_as_it_ends(worker, caller):
    attempt = start_free(caller.user)
    route = f"attempts/{attempt.pk}/"
    assert refusal(caller.call(route + "review/")) == (403, "forbidden")
    finish(attempt)
    assert caller.call(route + "review/").json()["state"] == "pending"

    reply = answer(caller, route + "review/")
    reachable = reply["review"]["reachable"]
    assert (reply["par"], reachable[0], reachable[-1], len(reachable)) == (2915, 2915, 1065, 51)
    assert reply["fair_score"] == fair_score(attempt.playthrough.steps()[0].position)
    assert caller.read(route + "replay/?line=best").json()["views"][-1]["score"] == 2915


def test_only_par_and_the_fair_score_are_told_before_sealing(worker, caller, guest, time_machine):
    special = make_special()
    vetting.appraise_challenge(special.pk)
    route = f"attempts/{finish(start_ranked(caller.user, special), 5).pk}/"
    lines = [route + "replay/?line=best", f"challenges/{special.pk}/replay/"]

    time_machine.move_to(special.seals_at - timedelta(minutes=1))
    locked = caller.call(route + "review/").json()
    assert (locked["state"], locked["par"], locked["review"]) == ("locked", 2915, None)
    assert [caller.read(line).status_code for line in lines] == [403, 403]
    assert caller.read(route + "replay/").json()["can_retry"] is False
    assert guest.read(route + "replay/").status_code == 404
    assert not REVIEWS.exists()
    assert readings.unread_review(Player(caller.user.pk)) is None

    time_machine.move_to(special.seals_at)
    assert answer(caller, route + "review/")["fair_score"] == locked["fair_score"]
    assert [guest.read(line).json()["views"][-1]["score"] for line in lines] == [2915, 2915]
    assert guest.read(route + "replay/").json()["moves"] == WINS["summit"]["moves"][:5]
    assert readings.unread_review(Player(caller.user.pk)).challenge == special


def test_a_replay_leaves_out_what_was_undone(caller):
    attempt = play(start_free(caller.user, "sunflower"), ["5-f", "4-f", "u"])
    replay = caller.read(f"attempts/{attempt.pk}/replay/").json()
    assert (replay["moves"], [view["score"] for view in replay["views"]]) == (["5-f"], [0, 1])


@pytest.mark.parametrize("game", WINS)
def test_practice_has_hints_and_other_modes_have_none(worker, caller, game):
    practice = starts.practise_seed(Player(caller.user.pk), game, WINS[game]["seed"], ["d"])
    reply = answer(caller, f"attempts/{practice.pk}/hint/")
    assert reply["seq"] == 1
    assert reply["hint"]["move"] in practice.playthrough.legal()
    for attempt in (start_free(caller.user, game), start_ranked(caller.user, make_special(game))):
        assert refusal(caller.call(f"attempts/{attempt.pk}/hint/")) == (403, "forbidden")


def test_polling_is_free_but_new_work_is_limited(caller, time_machine):
    time_machine.move_to(clock.now(), tick=False)
    practice = starts.practise_seed(Player(caller.user.pk), "summit", "a")
    route = f"attempts/{practice.pk}/hint/"
    for count in range(limits.ANALYSES.most):
        assert [caller.call(route).status_code for _ in range(2)] == [200, 200]
        practice = play(practice, ["du"[count % 2]])
    assert refusal(caller.call(route)) == (429, "rate_limited")


def test_a_lost_task_is_sent_again(caller, time_machine, monkeypatch):
    sent = []
    monkeypatch.setattr(
        analysis_requests, "enqueue", lambda task, analysis_id, **_: sent.append(analysis_id)
    )
    route = f"attempts/{finish(start_free(caller.user), 1).pk}/review/"
    caller.call(route)
    caller.call(route)
    time_machine.move_to(clock.now() + analysis_requests.RESEND_AFTER)
    caller.call(route)
    assert sent == [REVIEWS.get().pk] * 2


def test_a_backlog_of_players_work_does_not_starve_the_sweep(
    empty_queues, transactional_db, request, monkeypatch
):
    monkeypatch.setattr("apps.operations.upkeep.prepare_deals", lambda **_: None)
    started = []

    def note(sender, **_):
        started.append(sender.name)

    signals.task_prerun.connect(note)
    for _ in range(20):
        tasks.analyse.delay(0)
    upkeep_tasks.sweep.delay()
    request.getfixturevalue("worker")
    eventually(lambda: len(started) >= 21)
    signals.task_prerun.disconnect(note)
    assert started.index(upkeep_tasks.sweep.name) <= 2


@pytest.fixture
def sent(monkeypatch):
    """The queue of each task that is sent."""
    queues = []
    monkeypatch.setattr(analysis_requests, "enqueue", lambda *_, queue, **__: queues.append(queue))
    return queues


def ask_for_reviews(caller, attempts):
    return {caller.call(f"attempts/{each.pk}/review/").json()["state"] for each in attempts}


def test_nobody_can_fill_the_queue_and_each_gets_a_turn_by_asking_again(caller, sent):
    games = [finish(start_free(caller.user), 1) for _ in range(12)]
    assert ask_for_reviews(caller, games) == {"pending"}
    assert len(sent) == analysis_requests.MOST_WAITING
    REVIEWS.update(answer={"par": 0})
    ask_for_reviews(caller, games)
    assert len(sent) == analysis_requests.MOST_WAITING  # Their tasks are still making the coach.
    Analysis.objects.update(answer={"par": 0, "version": METHOD_VERSION, "key_moves": []})
    ask_for_reviews(caller, games)
    assert len(sent) == 2 * analysis_requests.MOST_WAITING

    for number in range(5):
        ask_for_reviews(Caller(make_user(f"alias{number}x")), games)
    assert REVIEWS.filter(answer__isnull=True).count() == analysis_requests.MOST_WAITING_BY_ADDRESS
    ask_for_reviews(Caller(REMOTE_ADDR="127.0.0.2"), games)
    assert (
        len(sent) == analysis_requests.MOST_WAITING_BY_ADDRESS + 2 * analysis_requests.MOST_WAITING
    )


def test_a_hint_is_given_while_reviews_wait(worker, caller, monkeypatch):
    is_reviewing, may_finish = Event(), Event()

    def slow_review(*_, **__):
        is_reviewing.set()
        may_finish.wait(120)
        return {"par": 0}

    monkeypatch.setattr("apps.solver.review.review", slow_review)
    ask_for_reviews(caller, [finish(start_free(caller.user), 1) for _ in range(2)])
    try:
        assert is_reviewing.wait(60)
        practice = starts.practise_seed(Player(caller.user.pk), "summit", "a")
        assert answer(caller, f"attempts/{practice.pk}/hint/")["hint"]["move"]
    finally:
        may_finish.set()


def test_a_dailys_review_uses_the_fair_score_that_is_stored(caller, monkeypatch):
    monkeypatch.setattr("apps.solver.summit.simulated_players.fair_score", lambda deal: 1 / 0)
    with clock.pretend(clock.now() - timedelta(days=2)):
        attempt = finish(start_ranked(caller.user, make_special(fair_score=1234)), 1)
    caller.call(route := f"attempts/{attempt.pk}/review/")
    tasks.analyse(REVIEWS.get().pk)
    assert caller.call(route).json()["fair_score"] == 1234
