"""The site's side of the coach. Where the solver is not what is tested, its answers are canned."""

import stat
from dataclasses import replace
from datetime import timedelta
from types import SimpleNamespace

import numpy as np
import pytest
from django.db import connection

from apps.accounts.players import Player
from apps.challenges import vetting
from apps.challenges.models import Challenge
from apps.core import clock, limits
from apps.core.refusals import Forbidden
from apps.engine.games import GAMES
from apps.operations import backlog
from apps.personal_data.deletion import delete_account
from apps.personal_data.downloads import export_games
from apps.play import endings, starts
from apps.play.models import Attempt
from apps.reviews import analysis_requests, tasks
from apps.reviews.analysis_requests import LANES, MOST_TRIES, MOST_WAITING, RESEND_AFTER
from apps.reviews.models import Analysis, Question
from apps.solver import studies
from apps.solver.coaching import METHOD_VERSION
from tests.support.analyses import worked_out
from tests.support.clients import Caller, refusal
from tests.support.factories import finish, make_special, make_user, play, start_free, start_ranked
from tests.support.vectors import WINS

COACHING = {"version": METHOD_VERSION, "expected": 900, "accuracy": None, "key_moves": []}
ADVICE = {"move": None, "reason": None, "expected": 0}
COACH = {"source": "coach"}


@pytest.fixture
def queue(monkeypatch):
    """The tasks that were sent, and a way to run them."""
    sent = []

    def run():
        while sent:
            tasks.analyse(sent.pop(0)[0])

    monkeypatch.setattr(
        analysis_requests, "enqueue", lambda _, pk, queue, **__: sent.append((pk, queue))
    )
    return SimpleNamespace(sent=sent, run=run)


@pytest.fixture
def canned(monkeypatch):
    """What the coach was told of resigning, each time that it was asked."""
    asked = []

    def coach(*_, resigned):
        asked.append(resigned)
        return COACHING

    monkeypatch.setattr("apps.solver.coach.coach", coach)
    monkeypatch.setattr("apps.solver.coach.advise", lambda *_: ADVICE)
    monkeypatch.setattr("apps.solver.review.review", lambda *_, **__: {"par": 1})
    return asked


def route(attempt, name="review"):
    return f"attempts/{attempt.pk}/{name}/"


def states(caller, attempt):
    reply = caller.call(route(attempt)).json()
    return reply["state"], reply["coach"], reply["coach_pending"]


def locked_game(user):
    return finish(start_ranked(user, make_special()), 1)


def practise(user, game="summit", moves=()):
    return starts.practise_seed(Player(user.pk), game, WINS[game]["seed"], list(moves))


def test_a_daily_is_coached_at_once_while_all_else_stays_locked(caller):
    attempt = endings.resign(play(start_ranked(caller.user, make_special()), ["d"] * 15).pk)
    assert states(caller, attempt) == ("locked", None, True)
    reply = worked_out(caller, route(attempt))
    coach = reply["coach"]
    assert (reply["state"], reply["review"], reply["coach_pending"]) == ("locked", None, False)
    parts = coach["expected"] + coach["luck"] - coach["mistakes"] - coach["forfeited"]
    assert parts == pytest.approx(attempt.score, abs=0.1)
    assert [move["why"][-1] for move in coach["key_moves"]] == ["."] * 3
    assert "why" not in Analysis.objects.get(question=Question.COACH).answer["key_moves"][0]
    assert caller.read(route(attempt, "replay") + "?line=best").status_code == 403


@pytest.mark.parametrize("game", WINS)
def test_the_coachs_hint_gives_a_reason_and_the_default_still_peeks(caller, game):
    practice = practise(caller.user, game)
    hint = worked_out(caller, route(practice, "hint"), COACH)["hint"]
    assert hint["move"] in practice.playthrough.legal()
    assert (hint["winnable"], hint["par"], hint["why"][-1]) == (None, None, ".")
    assert hint["expected"] > 0
    peek = worked_out(caller, route(practice, "hint"))["hint"]
    assert (set(peek), peek["winnable"]) == ({"move", "winnable", "par"}, True)
    assert caller.call(route(practice, "hint"), {"source": "solver"}).json()["hint"] == peek


def test_a_hint_takes_any_body_as_before_but_no_unknown_source(caller, queue):
    hint = route(practise(caller.user), "hint")
    for body in ("", "null", "[]", "please", " " * (limits.MAX_JSON_BYTES + 1)):
        assert caller.post(f"/api/v1/{hint}", body, "text/plain").status_code == 200
    assert Analysis.objects.get().question == Question.HINT
    for source in ("oracle", None, ["coach"]):
        reply = caller.call(hint, {"source": source})
        assert (refusal(reply), "source" in reply.text) == ((400, "malformed"), True)


def test_the_coach_gives_no_hint_and_no_verdict_during_a_game_that_counts(caller):
    for attempt in (start_free(caller.user), start_ranked(caller.user, make_special())):
        assert refusal(caller.call(route(attempt, "hint"), COACH)) == (403, "forbidden")
        assert refusal(caller.call(route(attempt))) == (403, "forbidden")
        with pytest.raises(Forbidden):
            analysis_requests.coach_of(Player(caller.user.pk), attempt, ask=True)
    assert not Analysis.objects.exists()


def test_both_kinds_of_hint_share_their_places_and_wait_behind_no_review(caller, queue):
    for body in (COACH, None, COACH, None):
        caller.call(route(practise(caller.user), "hint"), body)
    assert [name for _, name in queue.sent] == ["hints"] * MOST_WAITING


def test_one_task_and_one_charge_bring_both_review_and_coach(caller, queue, canned, monkeypatch):
    attempt, charges = finish(start_free(caller.user), 1), []
    monkeypatch.setattr(
        limits.Rate, "spend", lambda rate, _: rate is limits.REPLAYS or charges.append(rate)
    )
    assert [states(caller, attempt) for _ in range(2)] == [("pending", None, True)] * 2
    assert len(queue.sent) == 1
    queue.run()
    assert states(caller, attempt) == ("ready", COACHING, False)
    assert (charges, queue.sent) == ([limits.ANALYSES, limits.ANALYSES_BY_ADDRESS], [])


def test_a_stored_review_is_left_alone_and_gains_a_coach(caller, queue, canned):
    attempt = finish(start_free(caller.user), 1)
    Analysis.objects.create(attempt=attempt, question="review", seq=1, answer={"fair_score": 7})
    assert states(caller, attempt) == ("ready", None, True)
    queue.run()
    reply = caller.call(route(attempt)).json()
    assert (reply["review"], reply["coach"]) == ({"fair_score": 7}, COACHING)


def test_sealing_brings_the_review_and_no_second_coach(caller, canned, time_machine):
    attempt = locked_game(caller.user)
    worked_out(caller, route(attempt))
    time_machine.move_to(attempt.challenge.seals_at)
    assert states(caller, attempt) == ("pending", COACHING, False)
    assert (worked_out(caller, route(attempt))["state"], len(canned)) == ("ready", 1)


@pytest.mark.parametrize("old", [{"version": METHOD_VERSION - 1}, {"par": 1, "best_line": ["d"]}])
def test_what_another_method_or_an_older_worker_said_is_made_again(
    caller, canned, time_machine, old
):
    attempt, practice = locked_game(caller.user), practise(caller.user)
    for each, question in ((attempt, Question.COACH), (practice, Question.ADVICE)):
        Analysis.objects.create(attempt=each, question=question, seq=each.seq, answer=old, tries=9)
    time_machine.shift(RESEND_AFTER)
    assert states(caller, attempt) == ("locked", None, True)
    assert worked_out(caller, route(attempt))["coach"] == COACHING
    assert worked_out(caller, route(practice, "hint"), COACH)["hint"]["expected"] == 0


def test_coaches_cannot_fill_the_queue_or_take_a_reviews_place(caller, queue):
    for _ in range(5):
        assert states(caller, locked_game(caller.user)) == ("locked", None, True)
    assert len(queue.sent) == MOST_WAITING
    caller.call(route(finish(start_free(caller.user), 1)))
    assert Analysis.objects.get(pk=queue.sent[MOST_WAITING][0]).question == Question.REVIEW


def test_the_coachs_limit_delays_it_and_refuses_nothing(
    caller, queue, canned, monkeypatch, time_machine
):
    time_machine.move_to(clock.now(), tick=False)
    for question in (Question.COACH, Question.REVIEW):
        lane = LANES[question]
        monkeypatch.setitem(LANES, question, replace(lane, rate=replace(lane.rate, most=1)))
    worked_out(caller, route(locked_game(caller.user)))
    queue.sent.clear()
    late = locked_game(caller.user)
    assert (states(caller, late), queue.sent) == (("locked", None, True), [])
    assert worked_out(caller, route(finish(start_free(caller.user), 1)))["state"] == "ready"
    time_machine.shift(timedelta(minutes=1))
    assert worked_out(caller, route(late))["coach"] == COACHING


def test_a_lost_coach_is_sent_again_however_often(caller, queue, time_machine):
    attempt = locked_game(caller.user)
    for count in range(1, MOST_TRIES + 3):
        assert [states(caller, attempt) for _ in range(2)] == [("locked", None, True)] * 2
        assert len(queue.sent) == count
        time_machine.shift(RESEND_AFTER)


def test_a_failing_coach_spoils_no_review_and_is_given_a_rest(
    caller, queue, canned, monkeypatch, time_machine
):
    attempt = finish(start_free(caller.user), 1)
    with monkeypatch.context() as broken:
        broken.setattr("apps.solver.coach.coach", lambda *_, **__: 1 / 0)
        for _ in range(MOST_TRIES):
            assert states(caller, attempt)[1:] == (None, True)
            with pytest.raises(ZeroDivisionError):
                queue.run()
            time_machine.shift(RESEND_AFTER)
    assert (states(caller, attempt), queue.sent) == (("ready", None, False), [])
    time_machine.shift(analysis_requests.REST_AFTER_FAILING)
    assert worked_out(caller, route(attempt))["coach"] == COACHING


def test_a_damaged_log_has_no_coach_and_its_locked_review_still_answers(caller):
    attempt = locked_game(caller.user)
    Attempt.objects.update(log="9")
    assert states(caller, attempt) == ("locked", None, False)


def test_only_giving_up_with_a_move_left_counts_as_resigning(caller, canned, time_machine):
    user, stuck = caller.user, practise(caller.user, moves="d" * 16)
    while moves := stuck.playthrough.position.legal():
        stuck = play(stuck, moves[:1])
    games = [finish(start_free(user), 0), finish(start_free(user)), endings.resign(stuck.pk)]
    games += [play(start_ranked(user, make_special()), ["d"]) for _ in range(2)]
    Challenge.objects.filter(pk=games[-1].challenge_id).update(voided_at=clock.now())
    time_machine.shift(timedelta(days=2))
    assert [worked_out(caller, route(game))["coach"] for game in games] == [COACHING] * 5
    endings_seen = [Attempt.objects.get(pk=game.pk).ending for game in games]
    assert endings_seen == ["resigned", "won", "resigned", "expired", "voided"]
    assert canned == [True, False, False, False, False]


def test_others_hear_the_coach_only_of_a_game_that_they_may_watch(caller, canned, time_machine):
    ranked, practice = locked_game(caller.user), endings.resign(practise(caller.user).pk)
    for attempt in (ranked, practice):
        assert worked_out(caller, route(attempt))["coach"] == COACHING
    other = Caller(make_user("bo"))
    assert [other.call(route(each)).status_code for each in (ranked, practice)] == [404, 404]
    time_machine.move_to(ranked.challenge.seals_at)
    assert states(other, ranked)[1] == COACHING
    assert other.call(route(practice)).status_code == 404


def test_a_guest_is_coached(guest, canned):
    attempt_id = guest.call("attempts/", {"game": "summit"}).json()["id"]
    guest.call(f"attempts/{attempt_id}/resign/")
    assert worked_out(guest, f"attempts/{attempt_id}/review/")["coach"] == COACHING


def test_old_hints_go_and_a_coach_stays_until_its_account_does(caller, canned, time_machine):
    attempt, practice = finish(start_free(caller.user), 1), practise(caller.user)
    download = list(export_games(caller.user, secret=False))
    worked_out(caller, route(attempt))
    for body in (COACH, None):
        caller.call(route(practice, "hint"), body)
    assert Analysis.objects.count() == 4
    assert list(export_games(caller.user, secret=False)) == download
    time_machine.shift(backlog.HINTS_KEPT * 2)
    backlog.work()
    assert set(Analysis.objects.values_list("question", flat=True)) == {"review", "coach"}
    delete_account(caller.user)
    assert not Analysis.objects.exists()


def test_old_hints_are_found_without_reading_the_coaches(db):
    if connection.vendor == "postgresql":  # It would read so small a table whole.
        connection.cursor().execute("SET LOCAL enable_seqscan = off")
    [purge] = [job for job in backlog.PURGES if job.name == "old hints"]
    assert "analyses_by_age" in purge.due().explain()


@pytest.fixture
def studied(monkeypatch, settings, tmp_path):
    """Each time that a study is worked out, by workers that share nothing but the data folder."""
    settings.DATA_DIR, times = tmp_path, []

    def work_out(deal):
        times.append(deal)
        return np.arange(3)

    def answering(answer):
        def call(game, deck, *_, **__):
            study = studies.study(kept_in_memory=1)(work_out)
            assert study(GAMES[game].deal(deck)).tolist() == [0, 1, 2]
            return answer

        return call

    findings = SimpleNamespace(winnable=True, par=1, line=[], fair_score=1, difficulty="easy")
    monkeypatch.setattr(vetting, "appraise", answering(findings))
    monkeypatch.setattr("apps.solver.coach.coach", answering(COACHING))
    monkeypatch.setattr("apps.solver.coach.advise", answering(ADVICE))
    return times


def test_a_challenges_deal_is_studied_once_for_all_workers(db, studied, tmp_path):
    special = make_special()
    vetting.appraise_challenge(special.pk)
    assert len(studied) == 1
    for name in ("ada", "bo"):
        player = Caller(make_user(name))
        assert worked_out(player, route(finish(start_ranked(player.user, special), 1)))["coach"]
    assert len(studied) == 1
    assert stat.S_IMODE((tmp_path / "studies").stat().st_mode) == 0o700


def test_practice_keeps_its_studies_apart_so_that_it_pushes_out_no_daily(caller, studied, tmp_path):
    practice = practise(caller.user)
    for _ in range(2):
        assert worked_out(caller, route(practice, "hint"), COACH)["state"] == "ready"
        practice = play(practice, ["d"])
    assert len(studied) == 1
    assert [file.parent.name for file in tmp_path.rglob("*.npy")] == ["practice"]


def test_the_coach_works_quietly_where_nothing_can_be_written(caller, studied, settings, caplog):
    settings.DATA_DIR = settings.DATA_DIR / "file" / "data"
    settings.DATA_DIR.parent.touch()
    assert worked_out(caller, route(locked_game(caller.user)))["coach"] == COACHING
    assert caplog.text == ""


@pytest.mark.parametrize(
    ("seconds", "answered"), [(60, [True, True, False]), (0, [True] + [False] * 2)]
)
def test_one_task_coaches_those_who_wait_on_its_challenge(
    db, queue, canned, monkeypatch, seconds, answered
):
    monkeypatch.setattr(tasks, "SECONDS_FOR_OTHERS", seconds)
    first, second = make_special(), make_special()
    attempts = [
        finish(start_ranked(make_user(name), challenge))
        for name, challenge in (("bo", first), ("cy", first), ("di", second))
    ]
    for attempt in attempts:
        analysis_requests.coach_of(Player(attempt.user_id), attempt, ask=True)
    tasks.analyse(queue.sent[0][0])
    assert [Analysis.objects.get(attempt=each).answer == COACHING for each in attempts] == answered
    queue.run()
    assert len(canned) == 3
