import pytest

from apps.challenges import voiding
from tests.support.clients import refusal
from tests.support.factories import finish, make_daily, make_user, start_free, start_ranked


def test_a_ranked_result_is_placed_and_shared_without_cards_or_moves(
    caller, time_machine, settings
):
    settings.SITE_URL = "https://cards.example.org"
    time_machine.move_to("2027-01-09 12:00+00:00")
    finish(start_ranked(caller.user, make_daily()), 1)
    time_machine.move_to("2027-01-10 12:00+00:00")
    caller.force_login(caller.user)
    daily = make_daily()
    finish(start_ranked(make_user("other"), daily), 3)
    attempt = finish(start_ranked(caller.user, daily))
    assert caller.read(f"attempts/{attempt.pk}/summary/").json() == {
        "exclusion": None,
        "review_locked": True,
        "par": None,
        "fair_score": None,
        "rank": 1,
        "total": 2,
        "percentile": 100,
        "best_score": 1065,
        "new_best": True,
        "streak": 2,
        "share": "🏔️ Summit Solitaire #2\n"
        "🟩🟩🟩⬜⬜⬜⬜ 1,065 points 🚩 cleared\n"
        "🏅 1 of 2  🔥 2 days\n"
        "⚡ Longest run 8  🃏 35 of 35 cards\n"
        "https://cards.example.org/summit/2",
        "next_daily": {
            "game": "sunflower",
            "title": "Mount Sunflower",
            "number": 2,
            "path": "/daily/sunflower/",
            "under_way": False,
        },
        "next_deal_in": pytest.approx(12 * 3600, abs=600),
    }


def test_equalling_a_best_score_is_no_new_best(caller):
    finish(start_free(caller.user), 3)
    running = start_free(caller.user)
    assert refusal(caller.read(f"attempts/{running.pk}/summary/")) == (403, "forbidden")
    summary = caller.read(f"attempts/{finish(running, 3).pk}/summary/").json()
    assert (summary["best_score"], summary["new_best"], summary["rank"]) == (20, False, None)


def summary(caller, attempt):
    return caller.read(f"attempts/{attempt.pk}/summary/").json()


def test_a_first_game_is_never_a_new_best(caller):
    first = finish(start_free(caller.user), 3)
    assert not summary(caller, first)["new_best"]
    finish(start_free(caller.user), 1)
    assert not summary(caller, first)["new_best"]
    assert summary(caller, finish(start_free(caller.user)))["new_best"]


def test_a_tie_is_no_new_best_though_it_began_first(caller, time_machine):
    ranked = start_ranked(caller.user, make_daily())
    time_machine.shift(60)
    finish(start_free(caller.user), 3)
    assert not summary(caller, finish(ranked, 3))["new_best"]


def test_it_leads_to_a_daily_until_none_is_left(caller):
    def after(attempt):
        daily = summary(caller, attempt)["next_daily"]
        return daily and (daily["game"], daily["under_way"])

    summit, sunflower = make_daily(), make_daily("sunflower")
    free = finish(start_free(caller.user, "sunflower"), 3)
    finish(start_ranked(make_user("other"), sunflower), 1)
    assert after(free) == ("sunflower", False)
    ranked = start_ranked(caller.user, summit)
    assert after(free) == ("summit", True)
    assert after(finish(ranked, 3)) == ("sunflower", False)
    assert after(finish(start_ranked(caller.user, sunflower), 3)) is None


def test_it_leads_past_a_voided_daily_and_on_to_a_new_day(caller, time_machine):
    ranked = finish(start_ranked(caller.user, make_daily()), 3)
    voiding.void(make_daily("sunflower").pk, "A leak")
    assert summary(caller, ranked)["next_daily"] is None
    time_machine.shift(13 * 3600)
    assert summary(caller, ranked)["next_daily"]["number"] == 2
