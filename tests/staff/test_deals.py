from datetime import date, timedelta
from functools import partial
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from apps.challenges import dailies, vetting
from apps.challenges.models import Challenge, Disclosure
from apps.core import clock
from apps.engine.decks import shuffled
from apps.play.models import Attempt
from apps.play.moderation import disclose
from apps.staff.models import StaffAction
from apps.standings.streaks import streak_of
from tests.support.clients import Caller, refusal
from tests.support.factories import (
    finish,
    make_daily,
    make_organiser,
    make_special,
    play,
    start_free,
    start_ranked,
)
from tests.support.vectors import LOST, WINS
from tests.support.waiting import at_once, eventually

ADMIN = "/admin/challenges/challenge/"
SEED = WINS["summit"]["seed"]
DECK = " ".join(shuffled("summit", SEED))
DAY = timedelta(days=1)


def submit(staff, **fields):
    return staff.post(ADMIN + "add/", {"game": "summit", "title": "Holiday"} | fields)


def draft(staff, **fields):
    assert submit(staff, **fields).status_code == 302
    return Challenge.objects.get(published=False)


def press(staff, challenge, button, **fields):
    page = staff.post(f"{ADMIN}{challenge.pk}/preview/", {"do": button} | fields, follow=True)
    challenge.refresh_from_db()
    return page


def publish(staff, challenge):
    return press(staff, challenge, "publish", unproved="on")


def edit(staff, challenge, **fields):
    page = staff.post(f"{ADMIN}{challenge.pk}/change/", {"title": challenge.title} | fields)
    challenge.refresh_from_db()
    return page


def is_ranked(staff, challenge):
    finish(play(start_ranked(staff.user, challenge), ["d"]), 0)
    return staff.read(f"challenges/{challenge.pk}/leaderboard/").json()["me"] is not None


def test_a_special_is_drafted_appraised_and_published_beside_the_daily(worker, organiser, guest):
    special = draft(organiser, phrase=SEED, exact="on", description="<b>Merry</b>")
    assert special.title not in guest.read("challenges/today/").text
    eventually(lambda: "Winnable" in organiser.get(f"{ADMIN}{special.pk}/preview/").text, 90)
    assert "2915" in press(organiser, special, "publish").text
    today = guest.read("challenges/today/").json()
    assert [c["kind"] for c in today] == ["daily", "daily", "special"]
    assert (today[2]["winnable"], today[2]["description"]) == (True, "<b>Merry</b>")
    assert [action.action for action in StaffAction.objects.all()] == ["Published.", "Added."]


@pytest.mark.parametrize(
    ("fields", "source", "has_that_deck", "known", "author_is_ranked"),
    [
        ({}, "secret", False, False, True),
        ({"phrase": f" {SEED} "}, "phrase", False, False, True),
        ({"phrase": SEED, "exact": "on"}, "exact", True, True, False),
        (
            {"cards": DECK.replace("T", "10").replace("H", "♥").lower()},
            "pasted",
            True,
            False,
            False,
        ),
    ],
)
def test_each_source_of_cards_is_kept_fair(
    organiser, fields, source, has_that_deck, known, author_is_ranked
):
    special = draft(organiser, **fields)
    publish(organiser, special)
    assert (special.source, special.deck == DECK, special.known) == (source, has_that_deck, known)
    assert special.seed == SEED if known else len(bytes.fromhex(special.seed[-32:])) == 16
    assert is_ranked(organiser, special) == author_is_ranked


@pytest.mark.parametrize("where", ["sealed challenge", "free deal"])
def test_a_deck_published_before_is_a_known_deal(organiser, user, where):
    if where == "free deal":
        finish(start_free(user), 1)
    else:
        make_special(opens_at=clock.now() - 3 * DAY)
    assert draft(organiser, cards=DECK).known


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"cards": DECK[:-2] + DECK[:2]}, f"Doubled: {DECK[:2]}. Missing: {DECK[-2:]}."),
        ({"cards": DECK + " joker"}, "Not a card: &#x27;joker&#x27;"),
        ({"cards": DECK, "phrase": "both"}, "not both"),
        ({"cards": DECK, "day": "2020-01-01"}, "That day is over"),
        ({"exact": "on"}, "Type the exact seed"),
        ({"opens_at": "01/02/2099"}, "year first"),
        ({"opens_at": "2030-01-02", "closes_at": "2030-01-01"}, "after the opening"),
        ({"opens_at": "2020-01-01", "closes_at": "2020-01-02"}, "already passed"),
        ({"opens_at": "2030-03-31T02:30"}, "may not exist"),
        ({"opens_at": "9999-12-31T23:00"}, "ten years"),
        ({"day": "9999-12-31"}, "ten years"),
    ],
)
def test_an_error_names_the_cause_and_the_form_keeps_what_was_typed(
    organiser, settings, fields, cause
):
    settings.TIME_ZONE = "Europe/Berlin"
    page = submit(organiser, **fields).text
    assert cause in page
    assert "Time zone: Europe/Berlin" in page
    assert all(typed in page for typed in fields.values())
    assert not Challenge.objects.exists()


def test_typing_an_unsealed_challenges_cards_is_refused_and_counts_as_seeing_them(organiser):
    special = make_special()
    assert "would give away the other" in submit(organiser, cards=DECK).text
    assert not is_ranked(organiser, special)
    assert StaffAction.objects.get().action == "Typed its cards."


def test_seen_cards_stay_seen_when_a_colleague_pastes_them_anew(organiser):
    organiser.post(f"{ADMIN}{draft(organiser, cards=DECK).pk}/delete/", {"post": "yes"})
    colleague = Caller(make_organiser("colleague"))
    publish(colleague, special := draft(colleague, cards=DECK))
    assert not is_ranked(organiser, special)


def test_looking_and_starting_at_once_never_keeps_the_rank(transactional_db, organiser):
    for number in range(15):
        special = make_special(seed=str(number))
        at_once(
            partial(disclose, special, organiser.user),
            partial(start_ranked, organiser.user, special),
        )
    assert not Attempt.objects.filter(unranked=False).exists()


def test_looking_at_a_daily_breaks_no_streak(organiser):
    for days_ago in (2, 1, 0):
        with clock.pretend(clock.now() - days_ago * DAY):
            daily = make_daily(seed=str(days_ago))
            if days_ago == 1:
                disclose(daily, organiser.user)
            else:
                assert is_ranked(organiser, daily)
    assert streak_of(organiser.user.pk, "summit").current == 2


@pytest.mark.parametrize("closing_was_typed", [False, True])
def test_a_draft_published_late_gets_its_day_or_its_typed_closing(
    organiser, time_machine, closing_was_typed
):
    typed = {"closes_at": clock.now() + DAY} if closing_was_typed else {}
    special = draft(organiser, **typed)
    time_machine.move_to(clock.now() + DAY / 2)
    publish(organiser, special)
    assert special.closes_at == typed.get("closes_at", special.opens_at + DAY)


def test_an_unproved_deal_takes_a_confirmation_and_players_are_told(organiser, guest):
    special = draft(organiser, phrase=LOST, exact="on")
    vetting.appraise_challenge(special.pk)
    assert "not proved winnable" in press(organiser, special, "publish").text
    assert not special.published
    publish(organiser, special)
    assert guest.read(f"challenges/{special.pk}/").json()["winnable"] is False


def test_find_me_a_deal_searches_in_the_worker(request, empty_queues, transactional_db, organiser):
    special = draft(organiser, game="sunflower", phrase="x", exact="on")
    assert "0 deals tried" in press(organiser, special, "search", difficulty="hard").text
    assert "still running" in publish(organiser, special).text
    request.getfixturevalue("worker")
    found = eventually(lambda: Challenge.objects.filter(sought_difficulty="").first(), 90)
    assert (found.verdict, found.source, found.known) == ("Winnable, hard", "secret", False)
    publish(organiser, found)
    assert is_ranked(organiser, found)


def test_no_admin_page_shows_an_unsealed_secret(organiser, user):
    special = make_special(best_line="7 7 7 7")
    attempt = play(start_ranked(user, special), ["4"])
    paths = [ADMIN, ADMIN + "schedule/", "/admin/play/attempt/"]
    paths += [f"{ADMIN}{special.pk}/{page}/" for page in ("change", "preview", "history")]
    paths += [f"/admin/play/attempt/{attempt.pk}/{page}/" for page in ("change", "history")]
    for path in paths:
        page = organiser.get(path, follow=True)
        assert page.status_code == 200
        assert not any(secret in page.text for secret in (SEED, DECK[:11], "7 7 7", "data-rank"))
    probes = (f"{ADMIN}?seed__startswith=o", "/admin/play/attempt/?deck__contains=AS")
    for probe in (*probes, f"{ADMIN}?game__exact=%00"):
        assert organiser.get(probe).status_code == 400
    assert is_ranked(organiser, special)


@pytest.mark.parametrize("button", ["reveal", "test_play"])
def test_seeing_the_cards_is_recorded_and_unranks(organiser, button):
    special = make_special()
    under_way = start_ranked(organiser.user, special)
    page = press(organiser, special, button)
    if button == "reveal":
        assert page.text.count("data-rank") == 52
    else:
        assert finish(Attempt.objects.get(mode="practice")).won
    assert finish(under_way).unranked
    assert organiser.read(f"challenges/{special.pk}/leaderboard/").json()["total"] == 0
    assert StaffAction.objects.get().actor == "organiser"


def test_a_result_from_before_looking_stands(organiser):
    special = make_special()
    finish(start_ranked(organiser.user, special))
    press(organiser, special, "reveal")
    call_command("rebuild", stdout=StringIO())
    assert organiser.read(f"challenges/{special.pk}/leaderboard/").json()["total"] == 1


def test_a_future_daily_is_replaced_and_the_task_leaves_it_alone(organiser):
    tomorrow = clock.today() + DAY
    old = make_daily(day=tomorrow)
    chosen = draft(organiser, day=tomorrow, phrase=LOST, exact="on")
    publish(organiser, chosen)
    vetting.vet_pending()
    vetting.prepare_dailies([tomorrow])
    daily = Challenge.objects.dailies("summit").get()
    assert (daily, daily.seed, daily.opens_at) == (chosen, LOST, old.opens_at)
    assert "set by staff" in organiser.get(ADMIN + "schedule/").text


def test_once_open_only_words_and_a_later_close_can_change(organiser, time_machine):
    special = make_special()
    fixed, closes_at = (special.game, special.deck, special.opens_at), special.closes_at
    edit(organiser, special, title="New", game="sunflower", opens_at="2099-01-01")
    assert "Only a draft" in edit(organiser, special, phrase="new cards").text
    assert "not cut short" in edit(organiser, special, closes_at=closes_at - DAY / 2).text
    assert "Only a draft" in press(organiser, special, "search", difficulty="easy").text
    assert "has not opened" in press(organiser, special, "unpublish").text
    assert organiser.post(f"{ADMIN}{special.pk}/delete/", {"post": "yes"}).status_code == 403
    edit(organiser, special, closes_at=closes_at + DAY)
    assert (special.title, special.closes_at) == ("New", closes_at + DAY)
    assert (special.game, special.deck, special.opens_at) == fixed

    for late in (special.closes_at, special.seals_at):
        time_machine.move_to(late)
        assert "only while it is open" in edit(organiser, special, closes_at=late + DAY).text
        assert special.closes_at == closes_at + DAY


def test_a_scheduled_special_can_be_moved_redealt_and_deleted(organiser):
    special = make_special(opens_at=clock.now() + DAY)
    edit(organiser, special, opens_at=special.opens_at + DAY, closes_at=special.closes_at + DAY)
    assert special.opens_at > clock.now() + DAY
    press(organiser, special, "unpublish")
    edit(organiser, special, phrase="other")
    assert (special.state, special.source, special.deck == DECK) == ("draft", "phrase", False)
    organiser.post(f"{ADMIN}{special.pk}/delete/", {"post": "yes"})
    assert not Challenge.objects.exists()


def test_a_voided_daily_keeps_its_secrets_and_streaks_and_can_be_replaced(organiser, user, guest):
    with clock.pretend(clock.now() - DAY):
        finish(start_ranked(user, make_daily()), 1)
    faulty = make_daily()
    finish(start_ranked(user, faulty))
    assert "after it is voided" in submit(organiser, day=faulty.day).text
    assert "required" in press(organiser, faulty, "void", reason=" ").text
    press(organiser, faulty, "void", reason="The cards leaked")

    told = guest.read(f"challenges/{faulty.pk}/").json()
    assert (told["void_reason"], "seed" in told) == ("The cards leaked", False)
    assert refusal(organiser.call(f"challenges/{faulty.pk}/attempt/")) == (409, "closed")
    assert guest.read("players/ada/stats/").json()["summit"]["best_score"] == 10
    assert dailies.current("summit") == faulty

    publish(organiser, replacement := draft(organiser, day=faulty.day))
    assert dailies.current("summit") == replacement
    assert streak_of(user.pk, "summit").current == 1
    assert is_ranked(Caller(user), replacement)
    assert streak_of(user.pk, "summit").current == 2


def schedule(*arguments):
    call_command(
        "schedule_deal", "--game=summit", "--title=By command", *arguments, stdout=StringIO()
    )


def test_the_command_does_what_the_form_does(organiser):
    opens = f"--opens-at={clock.today() + DAY:%d %B %Y} 6pm"
    schedule(f"--cards={DECK.lower()}", opens, "--by=organiser")
    special = Challenge.objects.get()
    assert (special.state, special.deck, special.par) == ("scheduled", DECK, 2915)
    assert (special.opens_at.hour, Disclosure.objects.get().user) == (18, organiser.user)
    assert StaffAction.objects.get().actor == "organiser, by command"


def test_the_command_refuses_what_the_form_does(db):
    with pytest.raises(CommandError, match=r"--cards: .*Missing"):
        schedule("--cards=AS")
    with pytest.raises(CommandError, match="--allow-unproved"):
        schedule(f"--phrase={LOST}", "--exact")
    assert not Challenge.objects.exists()


def test_only_a_special_needs_a_title(organiser):
    assert "Give the special a title." in submit(organiser, title=" ").text
    day = clock.today() + DAY
    daily = draft(organiser, title="", day=day)
    assert (daily.title, str(daily)) == ("", f"Summit Solitaire, {day.day} {day:%B %Y}")
    edit(organiser, daily, title="Cup final")
    assert str(daily) == "Cup final"


def test_a_daily_is_found_by_the_words_of_the_title_that_it_shows(organiser):
    first, second = (
        make_daily("summit", date(2026, 3, 7)),
        make_daily("sunflower", date(2026, 4, 7)),
    )
    special = make_special("sunflower", title="March hare")
    for words, found in {
        str(first): {first},
        "MARCH": {first, special},
        "sunflower": {second},
        "7 2026": {first, second},
        "0": set(),
        "99999999999999999999": set(),
    }.items():
        assert set(organiser.get(ADMIN, {"q": words}).context["cl"].result_list) == found, words
