from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress

from apps.core import clock
from apps.engine.decks import shuffled
from apps.play.models import Attempt
from tests.support.clients import Caller, refusal
from tests.support.factories import finish, make_daily, make_special, play, start_free, start_ranked
from tests.support.vectors import WINS


def test_a_guest_plays_a_free_deal_with_a_secret_seed(guest):
    started = guest.call("attempts/", {"game": "summit"})
    assert (started.status_code, started.json()["mode"]) == (201, "free")
    assert len(Attempt.objects.get().seed) == 32
    assert guest.move(started.json()["id"], 0, "d").json()["view"]["stock"] == 15


def test_ranked_play_needs_an_account_and_resumes(caller, guest):
    route = f"challenges/{make_daily().pk}/attempt/"
    assert refusal(guest.call(route)) == (403, "forbidden")
    first = caller.call(route)
    caller.move(first.json()["id"], 0, "4")
    again = Caller(caller.user).call(route)
    assert (first.status_code, again.status_code, again.json()["seq"]) == (201, 200, 1)


def test_an_operator_can_require_a_verified_address(caller, settings):
    settings.RANKED_NEEDS_EMAIL = True
    route = f"challenges/{make_daily().pk}/attempt/"
    address = EmailAddress.objects.create(user=caller.user, email="ada@example.org")
    assert "Verify an email" in caller.call(route).json()["error"]["message"]
    assert caller.call("attempts/", {"game": "summit"}).status_code == 201
    address.set_verified()
    assert caller.call(route).status_code == 201


def test_a_new_deal_resigns_the_unfinished_one_at_that_game_only(caller):
    summit = play(start_free(caller.user), ["4"])
    sunflower = start_free(caller.user, "sunflower")
    caller.call("attempts/", {"game": "summit"})
    old = caller.read(f"attempts/{summit.pk}/").json()
    assert (old["status"], old["view"]["status"], old["legal"]) == ("lost", "playing", [])
    assert caller.read(f"attempts/{sunflower.pk}/").json()["status"] == "playing"


def test_resigning_an_ended_attempt_changes_nothing(caller):
    won = finish(start_free(caller.user))
    reply = caller.call(f"attempts/{won.pk}/resign/")
    assert (reply.status_code, reply.json()["status"]) == (200, "won")


def test_an_empty_log_counts_nowhere(caller):
    daily = make_daily()
    finish(start_ranked(caller.user, daily), 0)
    assert caller.read(f"challenges/{daily.pk}/leaderboard/").json()["total"] == 0
    assert caller.read("players/ada/stats/").json()["summit"]["best_score"] is None


@pytest.mark.parametrize("seed", ["example", "", " padded ", "雪 ❄"])
def test_a_typed_seed_is_taken_exactly(guest, seed):
    attempt = guest.call("attempts/", {"game": "summit", "seed": seed}).json()
    assert (attempt["mode"], attempt["view"]["open"]) == ("practice", shuffled("summit", seed)[35])


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, 'Send a "game"'),
        ({"game": "chess"}, '"game"'),
        ({"game": "\ud83c"}, '"game"'),
        ({"game": "summit", "seed": 7}, "text in quotes"),
        ({"game": "summit", "seed": "a\0"}, "Null"),
        ({"game": "summit", "seed": "\ud800"}, "Surrogate"),
        ({"game": "summit", "seed": "x" * 1001}, "1000"),
        ({"game": "summit", "moves": ["d"]}, "Only practice"),
        ({"game": "summit", "seed": "s", "moves": ["9"]}, "not a move"),
        ({"challenge": "today"}, "UUID"),
    ],
)
def test_a_bad_start_names_its_cause(guest, body, cause):
    reply = guest.call("attempts/", body)
    assert refusal(reply) == (400, "malformed")
    assert cause in reply.json()["error"]["message"]
    assert not Attempt.objects.exists()


def test_who_may_read_and_practise_an_attempt(caller, guest, time_machine):
    special = make_special()
    ranked = finish(start_ranked(caller.user, special), 3)
    free = finish(start_free(caller.user), 3)
    practice = caller.call("attempts/", {"attempt": str(free.pk), "moves": ["4", "d"]}).json()
    assert (practice["mode"], practice["seq"], practice["legal"][-1]) == ("practice", 2, "u")
    caller.call(f"attempts/{practice['id']}/resign/")

    def public():
        ids = (ranked.pk, free.pk, practice["id"])
        return [guest.read(f"attempts/{id}/").status_code == 200 for id in ids]

    rehearsals = [{"challenge": str(special.pk)}, {"attempt": str(ranked.pk)}]
    time_machine.move_to(special.seals_at - timedelta(seconds=5))
    assert public() == [False, True, False]
    assert [caller.call("attempts/", body).status_code for body in rehearsals] == [403, 403]
    time_machine.move_to(special.seals_at)
    assert public() == [True, True, False]
    assert [guest.call("attempts/", body).status_code for body in rehearsals] == [201, 201]


def test_a_running_free_deal_cannot_be_rehearsed(caller):
    running = start_free(caller.user)
    assert refusal(caller.call("attempts/", {"attempt": str(running.pk)})) == (403, "forbidden")


def test_a_game_begun_before_midnight_counts_for_its_own_day(user, time_machine):
    time_machine.move_to("2027-03-10 23:59+00:00")
    caller, old = Caller(user), make_daily()
    attempt = play(start_ranked(user, old), WINS["summit"]["moves"][:-1])

    time_machine.move_to("2027-03-11 00:01+00:00")
    assert (
        caller.move(attempt.pk, attempt.seq, WINS["summit"]["moves"][-1]).json()["status"] == "won"
    )
    new = next(c for c in caller.read("challenges/today/").json() if c["game"] == "summit")
    assert new["day"] == "2027-03-11"
    assert caller.read(f"challenges/{old.pk}/leaderboard/").json()["me"]["score"] == 1065
    assert caller.read(f"challenges/{new['id']}/leaderboard/").json()["total"] == 0
    assert caller.call(f"challenges/{new['id']}/attempt/").status_code == 201


def test_nobody_starts_after_closing(caller, time_machine):
    special = make_special()
    time_machine.move_to(special.closes_at)
    assert refusal(caller.call(f"challenges/{special.pk}/attempt/")) == (409, "closed")


def test_sealing_follows_the_clock_even_if_no_task_runs(user, guest, time_machine):
    special = make_special()
    play(start_ranked(user, special), ["4"])
    assert "seed" not in guest.read(f"challenges/{special.pk}/").json()
    time_machine.move_to(special.seals_at + timedelta(days=3))
    sealed = guest.read(f"challenges/{special.pk}/").json()
    assert (sealed["seed"], sealed["deck"]) == (special.seed, special.deck)
    assert guest.read(f"challenges/{special.pk}/leaderboard/").json()["entries"][0]["score"] == 10
    assert Attempt.objects.get().ended_at == special.seals_at


def test_a_switched_off_game_is_nowhere(caller, settings):
    daily = make_daily("sunflower", clock.today())
    running = start_free(caller.user, "sunflower")
    settings.GAMES = ["summit"]
    assert refusal(caller.move(running.pk, 0, "d")) == (404, "not_found")
    assert [c["game"] for c in caller.read("challenges/today/").json()] == ["summit"]
    assert refusal(caller.call("attempts/", {"game": "sunflower"})) == (404, "not_found")
    assert refusal(caller.call(f"challenges/{daily.pk}/attempt/")) == (404, "not_found")
    assert list(caller.read("players/ada/stats/").json()) == ["summit"]
