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
        "share": "🏔️ Summit Solitaire · 2027-01-10\n"
        "🟩🟩🟩⬜⬜⬜⬜ 1,065 points 🚩 cleared\n"
        "🏅 1 of 2  🔥 2 days\n"
        f"https://cards.example.org/challenges/{daily.pk}/",
    }


def test_equalling_a_best_score_is_no_new_best(caller):
    finish(start_free(caller.user), 3)
    running = start_free(caller.user)
    assert refusal(caller.read(f"attempts/{running.pk}/summary/")) == (403, "forbidden")
    summary = caller.read(f"attempts/{finish(running, 3).pk}/summary/").json()
    assert (summary["best_score"], summary["new_best"], summary["rank"]) == (20, False, None)
