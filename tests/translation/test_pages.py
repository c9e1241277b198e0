"""No page has text that is not marked. The `visitor` fixture does the reading."""

import re
from datetime import timedelta

import pytest
from django.template.loader import render_to_string
from django.utils import translation

from apps.accounts.models import User
from apps.accounts.players import Player
from apps.challenges.models import Challenge
from apps.core import clock
from apps.core.refusals import Unavailable
from apps.core.web.responses import unavailable_response
from apps.games.registry import GAMES
from apps.leagues import members
from apps.play import moderation, starts
from apps.play.models import Attempt
from tests.pages.histories import fill_board, give_history, past_dailies
from tests.seasons.steps import make_season
from tests.support.coaching import give_coach
from tests.support.contests import ended_season, finished_race, lobby, running_race
from tests.support.factories import (
    PASSWORD,
    finish,
    make_daily,
    make_special,
    make_user,
    play,
    start_free,
    start_ranked,
)
from tests.support.vectors import WINS
from tests.translation.every_page import REASON, TITLE, every_page
from tests.translation.reading import unmarked_in_html, unmarked_in_text

DAY = timedelta(days=1)


def get_all(callers, *paths):
    for path in paths:
        for caller in callers:
            assert caller.get(path, follow=True).status_code == 200, path


@pytest.fixture
def league(user):
    return members.create_league(user, "Ορειβάτες")


def test_every_route(visitor, guest, caller, organiser, user, league):
    owner = visitor(make_user("Ρία", is_staff=True, is_superuser=True))
    for route, path in every_page(user, league):
        callers = [organiser, owner] if route.startswith("admin/") else [guest, caller, organiser]
        replies = [each.get(path, follow=True) for each in callers]
        shown = [reply for reply in replies if reply.status_code == 200]
        assert any("/login/?" not in str(reply.redirect_chain) for reply in shown), route


@pytest.mark.parametrize("game", GAMES)
def test_each_game_in_each_mode(guest, caller, organiser, user, game):
    daily = make_daily(game, winnable=True, appraised=True, difficulty="hard")
    practice = starts.practise_seed(Player(user.pk), game, TITLE)
    get_all([guest, caller], f"/how-to-play/{game}/", f"/play/{game}/")
    get_all([caller], f"/daily/{game}/", f"/attempts/{practice.pk}/")
    ranked = play(start_ranked(user, daily), WINS[game]["moves"][:1])
    get_all([caller], "/", f"/daily/{game}/", f"/challenges/{daily.pk}/")
    finish(ranked, moves=0)
    free = finish(start_free(user, game))
    get_all([caller], "/", f"/daily/{game}/", f"/challenges/{daily.pk}/", "/boards/")
    get_all([guest, caller], f"/attempts/{free.pk}/review/", f"/players/{user.username}/")
    watch = f"/admin/play/attempt/{ranked.pk}/review/"
    assert "card-column" in organiser.post(watch, {"do": "watch"}, follow=True).text


STATES = {
    "open": lambda now: {"description": REASON, "appraised": True, "fair_score": 1, "known": True},
    "closing": lambda now: {"closes_at": now - timedelta(minutes=10)},
    "sealed": lambda now: {"closes_at": now - DAY, "source": "pasted", "par": 4_321},
    "voided": lambda now: {"voided_at": now, "void_reason": REASON},
}


@pytest.mark.parametrize("state", STATES)
def test_each_state_of_a_challenge(guest, caller, organiser, user, state):
    special = make_special(title=TITLE, opens_at=clock.now() - 2 * DAY, closes_at=clock.now() + DAY)
    fill_board(special, ["Βίκυ", "Γιώτα"])
    start_ranked(user, special)
    Challenge.objects.update(**STATES[state](clock.now()))
    path = f"/challenges/{special.pk}/"
    get_all([guest, caller], "/", path, "/archive/", "/fairness/")
    get_all([caller, organiser], f"{path}play/")
    get_all([organiser], f"/admin/challenges/challenge/{special.pk}/preview/")


def test_long_histories_and_boards(guest, caller, user):
    daily = make_daily(day=clock.today() - 40 * DAY)
    give_history(user, [daily, *past_dailies(1)], free=20)
    fill_board(daily, [f"Φίλος{n}" for n in range(55)])
    moderation.remove_result(Attempt.objects.filter(challenge=None).first().pk, REASON)
    get_all([caller], f"/players/{user.username}/", f"/challenges/{daily.pk}/", "/archive/")
    get_all([guest], "/boards/sunflower/wins/", "/boards/summit/best/?page=2")


def test_accuracy_and_puzzles(caller, user):
    paths = ["/puzzles/", f"/players/{user.username}/"]
    finish(start_free(user), 1)
    get_all([caller], *paths)
    for accuracy in (70, 70, 70, 70, 70, 70, 99.5, 0):
        give_coach(finish(start_free(user), 1), accuracy=accuracy)
        get_all([caller], paths[1])
    attempt = give_coach(finish(start_free(user, "sunflower"), 1), {0: 1})
    get_all([caller], paths[0])
    verdict = caller.call(f"attempts/{attempt.pk}/puzzle/", {"at": 0, "move": None}).json()
    assert unmarked_in_text(f"{verdict['why']} {verdict['cost_text']}") == []
    get_all([caller], paths[0])


def test_the_buttons_of_a_league(visitor, caller, league):
    member, path = visitor(make_user("Βίκυ")), f"/leagues/{league.pk}/"
    members.join(make_user("Γιώτα"), league.invite_token)
    presses = [
        (member, f"/leagues/join/{league.invite_token}/"),
        *((caller, f"{path}{button}/") for button in ("remove/Γιώτα", "renew", "revoke", "leave")),
    ]
    for presser, button in presses:
        assert 'class="message success"' in presser.post(button, follow=True).text


def test_the_buttons_of_the_admin(organiser, user):
    special = make_special(title=TITLE, published=False, appraised=True, fair_score=1)
    page = f"/admin/challenges/challenge/{special.pk}/preview/"

    def press(path, button, **fields):
        reply = organiser.post(path, {"do": button, **fields}, follow=True)
        assert 'class="messagelist"' in reply.text

    press(page, "reveal")
    press(page, "publish")
    press(page, "publish", unproved="on")
    attempt = finish(start_ranked(user, special))
    review = f"/admin/play/attempt/{attempt.pk}/review/"
    press(review, "remove")
    press(review, "remove", reason=REASON)
    get_all([organiser], "/admin/play/attempt/", "/admin/play/attempt/?look=par")
    press(review, "restore")
    press(page, "void", reason=REASON)
    draft = make_special(title=TITLE, published=False)
    press(f"/admin/challenges/challenge/{draft.pk}/preview/", "search", difficulty="hard")
    make_daily(day=clock.today() + DAY, source="secret")
    get_all([organiser], "/admin/", "/admin/challenges/challenge/schedule/")


def test_the_errors_of_forms(guest, caller, organiser, user):
    signup = {"password1": "1", "password2": "2", "email": "@"}
    add = "/admin/challenges/challenge/add/"
    for sender, path, fields in [
        (guest, "/accounts/login/", {"login": user.username, "password": "λάθος"}),
        (guest, "/accounts/signup/", signup | {"username": user.username}),
        (guest, "/accounts/signup/", signup | {"username": "Α Β <"}),
        (guest, "/practice/", {"game": "", "seed": "Ω" * 5_000}),
        (caller, "/leagues/", {"name": "Α\N{BEL}Ω"}),
        (caller, "/account/delete/", {"password": "λάθος"}),
        (caller, "/accounts/password/change/", {"oldpassword": "λάθος", "password1": "1"}),
        (organiser, add, {"game": "summit"}),
        (organiser, add, {"game": "summit", "title": TITLE, "cards": "AS AS"}),
        (organiser, add, {"game": "summit", "title": TITLE, "phrase": TITLE, "cards": "AS"}),
        (organiser, add, {"game": "summit", "title": TITLE, "day": "2020-01-01"}),
    ]:
        reply = sender.post(path, fields)
        assert re.search("errorlist|message error", reply.text), (path, fields)


def test_error_pages(visitor, guest, caller, pseudo_language):
    assert guest.get("/nowhere/").status_code == 404
    assert guest.get("/players/Κανείς/").status_code == 404
    assert guest.get("/", headers={"Host": "unknown.invalid"}).status_code == 400
    assert visitor(enforce_csrf_checks=True).post("/practice/").status_code == 403
    resets = [guest.post("/accounts/password/reset/", {"email": "a@example.com"}) for _ in range(6)]
    assert resets[-1].status_code == 429
    with translation.override(pseudo_language):
        outages = [unavailable_response(method, "/", Unavailable("")) for method in ("GET", "POST")]
        pages = [render_to_string(f"{status}.html") for status in (403, 500)]
    for page in [*pages, *(outage.text for outage in outages)]:
        assert unmarked_in_html(page) == []


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("/archive/", "day"),
        ("/archive/", "month"),
        ("/fairness/", "page"),
        ("/players/Άννα/", "before"),
        ("/players/Άννα/", "scope"),
    ],
)
def test_a_refused_address_keeps_only_its_own_words(client, user, pseudo_language, path, name):
    reply = client.get(path, {name: "?"}, headers={"Accept-Language": pseudo_language})
    assert reply.status_code == 400
    assert set(unmarked_in_html(reply.text)) - {"all, ranked, free, winnable, easy"} == {name}


def test_emails_and_the_life_of_an_account(guest, delivered):
    passwords = {"password1": PASSWORD, "password2": PASSWORD}
    for path, fields in [
        ("/accounts/signup/", {"username": "Βίκυ", "email": "b@example.com", **passwords}),
        ("/accounts/logout/", {}),
        ("/accounts/password/reset/", {"email": "b@example.com"}),
        ("/accounts/login/", {"login": "Βίκυ", "password": PASSWORD}),
        ("/account/delete/", {"password": PASSWORD}),
    ]:
        assert guest.post(path, fields, follow=True).redirect_chain, path
        emails = delivered()
    assert len(emails) == 2
    for email in emails:
        assert unmarked_in_text(f"{email.subject}\n{email.body}") == []


def test_unmarked_text_on_a_page_is_found(visitor, guest, monkeypatch):
    monkeypatch.setattr("apps.pages.views.boards._", str)
    guest.get("/boards/")
    assert visitor.missed["Best scores"] == "/boards/"
    visitor.missed.clear()


def test_races_in_each_state(guest, caller, user, league):
    other = members.join(User.objects.create_user("Βίκυ"), league.invite_token).memberships.last()
    make_special(title=TITLE, announced=True, opens_at=clock.now() + DAY)
    races = [
        lobby(other.user, listed=True, starts_at=clock.now() + DAY, bots=["easy"]),
        running_race(user, other.user, listed=True),
        finished_race(user, other.user),
    ]
    lobby(user, league=league)
    get_all([guest, caller], "/", "/races/", *(f"/races/{race.pk}/" for race in races))
    get_all([caller], f"/leagues/{league.pk}/", f"/leagues/{league.pk}/head-to-head/")
    get_all([caller], f"/players/{user.username}/", "/players/Βίκυ/")


def test_seasons_in_each_state(caller, user, league):
    seasons = [ended_season(league, user, days_ago=3), make_season(league, best_days=2)]
    finish(start_ranked(user, make_daily()))
    path = f"/leagues/{league.pk}/"
    get_all([caller], "/", path, f"{path}seasons/", f"{path}days/")
    get_all([caller], *(f"{path}seasons/{season.pk}/" for season in seasons))
    assert caller.post(f"{path}seasons/new/", {"first_day": "?"}).status_code == 200


def test_an_account_by_name_alone(guest):
    assert guest.post("/accounts/quick/", {"username": "?"}).status_code == 200
    assert guest.post("/accounts/quick/", {"username": "Βίκυ"}, follow=True).status_code == 200
    get_all([guest], "/account/", "/account/delete/", "/accounts/logout/", "/play/summit/")
    get_all([guest], "/accounts/password/set/")
