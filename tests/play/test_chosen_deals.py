"""Free deals that are asked for as winnable or easy."""

import json
from io import StringIO
from uuid import UUID

import pytest
from django.core.management import CommandError, call_command

from apps.accounts.players import Player
from apps.core import limits
from apps.deal_pool import tasks
from apps.deal_pool.models import Choice, Deal
from apps.personal_data.downloads import export_games
from apps.play import starts
from apps.play.models import Attempt
from apps.standings.statistics import best_scores
from tests.pages.reading import words
from tests.support.clients import Caller, refusal
from tests.support.factories import PASSWORD, finish, make_user, play, start_free
from tests.support.pool import fill_pool, fill_shelf
from tests.support.waiting import at_once


def ask(caller, deal="easy", game="summit", **more):
    return caller.call("attempts/", {"game": game, "deal": deal, **more})


def stored(reply):
    return Attempt.objects.get(pk=reply.json()["id"])


@pytest.mark.parametrize("choice", Choice.values)
def test_a_deal_comes_from_its_own_shelf_and_is_secret_until_the_end(guest, choice):
    fill_pool("summit")
    fill_shelf("sunflower", choice)
    deals = {each: fill_shelf("summit", each)[0] for each in Choice.values}
    reply = ask(guest, choice)
    assert (reply.status_code, reply.json()["mode"], reply.json()["deal"]) == (201, "free", choice)
    attempt, seed = stored(reply), deals[choice].seed
    assert (attempt.seed, Deal.objects.count()) == (seed, 12)

    assert seed not in reply.text + guest.get("/play/summit/").text
    assert refusal(guest.call("attempts/", {"attempt": str(attempt.pk)})) == (403, "forbidden")
    finish(attempt, 1)
    assert guest.call("attempts/", {"attempt": str(attempt.pk)}).json()["deal"] is None


def test_any_deal_is_a_plain_shuffle(guest):
    fill_shelf("summit", "winnable")
    for reply in (ask(guest, "any"), guest.call("attempts/", {"game": "summit"})):
        assert (reply.status_code, reply.json()["deal"]) == (201, "any")
    assert Deal.objects.count() == 1


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ({"deal": "hard"}, '"any", "winnable" or "easy"'),
        ({"deal": ""}, '"any", "winnable" or "easy"'),
        ({"seed": "x"}, '"seed" is for practice'),
        ({"deal": "any", "seed": ""}, '"seed" is for practice'),
        ({"moves": ["d"]}, '"moves" is for practice'),
        ({"challenge": str(UUID(int=1))}, '"challenge" is for practice'),
        ({"attempt": str(UUID(int=1))}, '"attempt" is for practice'),
    ],
)
def test_a_choice_that_cannot_be_met_is_refused_with_its_cause(guest, body, told):
    reply = ask(guest, **body)
    assert refusal(reply) == (400, "malformed")
    assert told in reply.json()["error"]["message"]


def test_a_game_that_is_switched_off_has_no_shelf(guest, settings):
    fill_shelf("sunflower", "easy")
    settings.GAMES = ["summit"]
    assert refusal(ask(guest, game="sunflower")) == (404, "not_found")


@pytest.mark.parametrize("guard", [{}, {"replaces": None}])
def test_a_repeated_request_takes_one_deal(caller, guard):
    fill_shelf("summit", "easy", 2)
    first, second = ask(caller, **guard), ask(caller, **guard)
    assert (first.status_code, second.status_code, second.json()) == (201, 200, first.json())
    assert Deal.objects.count() == 1


def test_requests_at_one_moment_take_one_deal_for_each_player(transactional_db, monkeypatch):
    monkeypatch.setattr(tasks.restock, "apply_async", lambda args: None)
    fill_shelf("summit", "easy", 8)
    players = [Player(make_user(name).pk) for name in ("ada", "bo", "cy")] * 2
    starting = [lambda p=player: starts.start_chosen(p, "summit", "easy")[0] for player in players]
    assert len({attempt.seed for attempt in at_once(*starting)}) == 3
    assert Deal.objects.count() == 5


def test_a_new_deal_resigns_the_game_that_was_seen_whatever_its_kind(caller, user):
    fill_shelf("summit", "easy", 2)
    plain = play(start_free(user), ["d"])
    assert ask(caller, replaces=str(plain.pk), replaces_seq=0).json()["deal"] == "any"
    easy = stored(ask(caller, replaces=str(plain.pk), replaces_seq=1))
    another = play(stored(ask(caller, replaces=str(easy.pk))), ["d"])
    assert ask(caller, "any").status_code == 201
    ended = Attempt.objects.filter(ending="resigned")
    assert set(ended) == {plain, easy, another}


def test_an_empty_shelf_ends_no_game_spends_no_limit_and_leaves_races_their_deals(caller, user):
    fill_pool("summit")
    fill_shelf("summit", "winnable")
    under_way = play(start_free(user), ["d"])
    for _ in range(limits.CHOSEN_DEALS.most + 1):
        reply = ask(caller)
        assert (*refusal(reply), reply["Retry-After"]) == (503, "unavailable", "2")
    assert list(Attempt.objects.running()) == [under_way]
    assert ask(caller, "winnable").status_code == 201


def test_one_player_cannot_empty_a_shelf(caller, time_machine):
    most = limits.CHOSEN_DEALS.most
    fill_shelf("summit", "easy", most + 2)
    last = None
    for _ in range(most):
        last = ask(caller, replaces=last).json()["id"]
    reply = ask(caller, replaces=last)
    assert refusal(reply) == (429, "rate_limited")
    assert "12 winnable or easy deals a minute" in reply.json()["error"]["message"]
    assert (Deal.objects.count(), str(Attempt.objects.running().get().pk)) == (2, last)
    assert ask(caller, "any").status_code == ask(Caller()).status_code == 201


def test_a_chosen_game_has_figures_of_its_own_and_changes_no_other(caller, user):
    finish(start_free(user, "sunflower"), 1)
    before = caller.read("players/ada/stats/").json()["sunflower"]
    fill_shelf("sunflower", "easy")
    won = finish(stored(ask(caller, game="sunflower")))

    after = caller.read("players/ada/stats/").json()["sunflower"]
    assert after | {"easy": None} == before | {"easy": None}
    assert [after["easy"][name] for name in ("played", "won", "best_score")] == [1, 1, 52]
    summary = caller.read(f"attempts/{won.pk}/summary/").json()
    assert summary["best_score"] == 52
    assert "easy deal" in summary["share"]
    records = map(json.loads, export_games(user, secret=False))
    assert [record["deal"] for record in records] == ["any", "easy"]


def test_the_profile_keeps_a_chosen_game_from_the_inventors_records(caller, user):
    finish(start_free(user, "sunflower"), 1)
    assert "?scope=easy" not in caller.get("/players/ada/").text
    fill_shelf("sunflower", "easy")
    won = finish(stored(ask(caller, game="sunflower")))

    pages = {s: caller.get("/players/ada/", {"scope": s}) for s in ("all", "free", "easy")}
    assert [won in page.context["history"].attempts for page in pages.values()] == [1, 0, 1]
    assert "?scope=easy" in pages["all"].text
    for told in ("Easy deal", "ada 1 0 ", "This site 1 0 "):
        assert told in words(pages["all"])
    assert "Played 1 Won 1" in words(pages["easy"])
    assert not pages["easy"].context["comparisons"]


def test_a_guests_chosen_game_stays_apart_in_their_account(guest, user):
    fill_shelf("summit", "easy")
    won = finish(stored(ask(guest)))
    bests = {"any": None, "winnable": None, "easy": 1065}
    assert best_scores(Player(guest_id=won.guest_id), "summit") == bests
    assert guest.read(f"attempts/{won.pk}/summary/").json()["best_score"] == 1065

    guest.post("/accounts/login/", {"login": "ada", "password": PASSWORD})
    assert best_scores(Player(user.pk), "summit") == bests
    assert guest.read("players/ada/stats/").json()["summit"]["easy"]["played"] == 0


def test_the_tables_address_can_ask_for_a_kind_but_deals_nothing(guest):
    fill_shelf("summit", "easy")
    assert guest.get("/play/summit/?deal=easy").context["setup"]["kinds"]["asked"] == "easy"
    assert Deal.objects.count() == 1
    page = guest.get("/play/summit/?deal=hard")
    assert page.status_code == 400
    assert "any, winnable, easy" in page.text


def test_the_audit_objects_to_a_choice_outside_free_play(user):
    practice = starts.practise_seed(Player(user.pk), "summit", "example")
    Attempt.objects.filter(pk=practice.pk).update(chosen_as="easy")
    with pytest.raises(CommandError):
        call_command("audit", stdout=(report := StringIO()))
    assert "counted apart as easy" in report.getvalue()
