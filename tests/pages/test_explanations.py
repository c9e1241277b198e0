"""Pages say why a game does not count, and claim nothing that is no longer so."""

from datetime import timedelta

import pytest

from apps.challenges.models import Challenge
from apps.challenges.voiding import void
from apps.core import clock
from apps.leagues import members
from apps.play import endings, moderation
from apps.play.models import Attempt
from tests.pages.reading import links, words
from tests.support.clients import Caller
from tests.support.factories import (
    finish,
    make_daily,
    make_special,
    make_user,
    start_free,
    start_ranked,
)


def exclusion(caller, attempt):
    return caller.read(f"attempts/{attempt.pk}/summary/").json()["exclusion"]


def test_a_void_and_its_replacement_are_explained_with_the_latest_reason(
    caller, user, time_machine
):
    voided, league = make_daily(), members.create_league(user, "Ridge")
    attempt = finish(start_ranked(user, voided))
    void(voided.pk, "The cards leeked.")
    assert "Today’s deal was cancelled: The cards leeked." in words(
        caller.get(f"/leagues/{league.pk}/")
    )
    new = make_daily(seed="another", source="secret")
    old_page, new_page = (f"/challenges/{each.pk}/" for each in (voided, new))
    paths = ["/", old_page, new_page, f"/leagues/{league.pk}/", "/players/ada/"]
    paths.append("/daily/summit/")
    for reason in ("The cards leeked.", "The cards leaked."):
        Challenge.objects.filter(pk=voided.pk).update(void_reason=reason)
        assert [path for path in paths if reason not in words(caller.get(path))] == []
        assert exclusion(caller, attempt).endswith(f"its deal was cancelled: {reason}")
    assert "Your score of 1,065 in that deal does not count." in words(caller.get("/"))
    assert new_page in links(caller.get(old_page))
    assert old_page in links(caller.get(new_page))

    time_machine.shift(timedelta(days=1))
    assert (
        "The cards leaked. We have not yet checked that this deal can be won. "
        "Another deal replaced it on the same day. Your score of 1,065 does not count."
    ) in words(caller.get("/archive/"))


def test_a_boards_version_rises_with_each_void_and_replacement(guest):
    def board():
        sent = guest.read(f"challenges/{first.pk}/leaderboard/").json()
        return sent["version"], sent["voided"], sent["replaced"]

    first = make_daily()
    void(first.pk, "Leaked.")
    assert board() == (1, True, False)
    second = make_daily(seed="second", source="secret")
    assert board() == (2, True, True)
    void(second.pk, "Leaked again.")
    assert board() == (2, True, True)
    assert "Play a free deal This deal replaces one that was cancelled: Leaked." in words(
        guest.get("/")
    )


def test_a_voided_result_is_no_best_score_even_before_the_worker_withdraws_it(
    caller, user, monkeypatch
):
    monkeypatch.setattr("apps.standings.voided.WITHDRAWN_AT_ONCE", 0)
    attempt = finish(start_ranked(user, make_daily()))
    void(attempt.challenge_id, "Leaked.")
    summary = caller.read(f"attempts/{attempt.pk}/summary/").json()
    assert (summary["new_best"], summary["best_score"]) == (False, None)


def test_yesterdays_void_is_not_shown_as_a_day_unplayed(caller, time_machine):
    void(make_daily().pk, "Leaked.")
    time_machine.shift(timedelta(days=1))
    assert "Yesterday Cancelled" in words(caller.get("/"))


def test_a_voided_special_is_not_announced_as_open(guest):
    special = make_special()
    assert "Special deal open now" in words(guest.get("/"))
    void(special.pk, "Leaked.")
    said = words(guest.get("/"))
    assert "Leaked." in said
    assert "open now" not in said
    assert "Open until" not in said


@pytest.mark.parametrize("why", ["does not count: Two accounts.", "This game is not ranked"])
def test_only_its_player_is_told_why_a_result_is_not_on_the_board(caller, user, time_machine, why):
    daily = make_daily()
    attempt = start_ranked(user, daily)
    if "not ranked" in why:
        moderation.disclose(daily, user)
    finish(attempt)
    if "Two accounts" in why:
        moderation.remove_result(attempt.pk, "Two accounts.")
    assert why in exclusion(caller, attempt)
    assert why in words(caller.get("/"))

    time_machine.shift(timedelta(days=1))
    assert "Yesterday Not counted" in words(caller.get("/"))
    other, review = Caller(make_user("bo")), f"/attempts/{attempt.pk}/review/"
    for path in (f"/challenges/{daily.pk}/", "/archive/", "/players/ada/", review):
        assert why in words(caller.get(path))
        assert why not in other.get(path).text


def test_a_result_that_counts_needs_no_word_but_one_without_a_move_does(caller, user):
    assert exclusion(caller, finish(start_ranked(user, make_daily()))) is None
    unplayed = endings.resign(start_ranked(user, make_special()).pk)
    assert "ended before its first move" in exclusion(caller, unplayed)


def test_a_profile_says_why_a_guests_win_is_only_a_best_score(caller, user):
    attempt = start_free(user)
    Attempt.objects.filter(pk=attempt.pk).update(adopted=True)
    assert "as a guest" not in words(caller.get("/players/ada/"))
    finish(attempt)
    assert "The best score is from a game that was begun as a guest." in words(
        caller.get("/players/ada/")
    )


def test_an_extended_daily_is_not_todays_after_midnight(caller, user, time_machine):
    midnight = clock.midnight(clock.today() + timedelta(days=1))
    extended, league = make_daily(), members.create_league(user, "Ridge")
    make_daily("sunflower")
    Challenge.objects.update(closes_at=midnight + timedelta(hours=6))
    time_machine.move_to(midnight - timedelta(hours=1), tick=False)
    page = caller.get("/")
    assert "Next deal in 01:00:00" in words(page)
    assert 'data-changes-in="3601"' in page.text

    time_machine.move_to(midnight + timedelta(hours=1), tick=False)
    page = caller.get("/")
    assert "Next deal in 23:00:00" in words(page)
    assert 'data-changes-in="18001"' in page.text
    assert (words(page).count("Today’s deal"), words(page).count("Extended daily")) == (2, 2)
    assert links(page).count("/daily/summit/") == 1
    assert f"/challenges/{extended.pk}/play/" in links(page)
    assert words(caller.get("/boards/")).count("Today’s live board") == 2
    of_league = words(caller.get(f"/leagues/{league.pk}/"))
    assert of_league.count("Today’s deal") == 2
    assert "Daily #1 · Mon 15 Mar Summit Solitaire Open until 16 Mar" in of_league


def test_a_review_is_offered_until_its_player_reads_it_on_any_device(caller, user, time_machine):
    review = f"/attempts/{finish(start_ranked(user, make_daily())).pk}/review/"
    assert review in links(caller.get("/"))
    assert "The cards are public" not in words(caller.get("/"))
    caller.get(review)  # Only the coach and the replay are open yet.
    time_machine.shift(timedelta(days=1))
    Caller(make_user("bo")).get(review)
    assert review in links(caller.get("/"))
    assert "The cards are public" in words(caller.get("/"))
    for _ in range(2):
        assert Caller(user).get(review).status_code == 200
    assert review not in links(caller.get("/"))
    finish(start_free(user), 3)
    assert "Your review is ready" in words(caller.get("/"))


def test_a_page_that_fetches_itself_leaves_messages_for_the_next(caller, user):
    path = f"/leagues/{members.create_league(user, 'Ridge').pk}/"
    caller.post(f"{path}revoke/")
    assert "is revoked" not in words(caller.get(path, headers={"X-Refresh": "1"}))
    assert "is revoked" in words(caller.get(path))
