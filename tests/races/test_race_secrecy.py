"""Twin races, which differ only in what a reader may not know, cannot be told apart by them."""

import re
from hashlib import sha256

import pytest
from django.core.cache import cache

from apps.deal_pool.models import Deal
from apps.play.models import Attempt
from apps.races import bots, ended_rounds, live, scenes
from apps.races.models import Round
from apps.reviews.models import Analysis
from tests.play.test_secrecy import twin_of
from tests.races.racing import Racing, callers, league_of
from tests.support.analyses import worked_out
from tests.support.clients import Caller, refusal
from tests.support.factories import make_user, play
from tests.support.pool import fill_pool
from tests.support.vectors import WINS


def everything_sent(site, race, reader):
    """By every page, route and socket that knows of races, or of any of their attempts."""
    cache.clear()
    scenes._latest.clear()  # The twins share a version, as no two real states do.
    ended_rounds._texts.clear()
    paths = ["/", "/races/", f"/races/{race.id}/", f"/races/{race.id}/screen/", "/api/v1/races/"]
    paths += [f"/api/v1/races/{race.id}/", f"/api/v1/races/{race.id}/rounds/"]
    if reader.user:
        paths += [f"/players/{reader.user}/", "/puzzles/"]
        paths += [f"/account/export/{name}/" for name in ("everything", "games", "secret")]
    if is_staff := reader.user and reader.user.is_staff:
        paths += ["/admin/races/race/", f"/admin/races/race/{race.id}/change/"]
    replies = []
    for attempt_id in Attempt.objects.filter(round_ends_at__isnull=False).values_list(
        "pk", flat=True
    ):
        if not Round.objects.get(entries=attempt_id).over:
            paths += [f"/attempts/{attempt_id}/{page}" for page in ("", "review/")]
            routes = ("", "summary/", "replay/", "replay/?line=best")
            paths += [f"/api/v1/attempts/{attempt_id}/{route}" for route in routes]
            replies += [reader.call(f"attempts/{attempt_id}/{r}/") for r in ("review", "hint")]
            replies += [reader.call(f"attempts/{attempt_id}/puzzle/", {"at": 0, "move": "d"})]
            replies += [reader.call("attempts/", {"attempt": str(attempt_id)})]
            if is_staff:
                page = f"/admin/play/attempt/{attempt_id}/review/"
                replies += [reader.post(page, {"do": "watch"}, follow=True), reader.get(page)]
    replies += [reader.get(path, follow=True) for path in paths]
    texts = [f"{reply.status_code} {reply.getvalue().decode()}" for reply in replies]
    for own in Attempt.objects.running().filter(user=reader.user) if reader.user else ():
        texts += [race.call("join", reader).text, race.call("start", reader).text]
        with site.socket(f"/ws/attempts/{own.pk}/", reader) as socket:
            texts.append(str(socket.read()))
    for query in "", "?screen&brief":
        with site.socket(f"/ws/races/{race.id}/{query}", reader) as socket:
            texts += [str(socket.read()), str(socket.ask({"watch": "ben"}))]
    return texts


def masked(texts):
    """The commitment is meant to depend on the cards, and a CSRF token differs every time."""
    return [re.sub(r"\b[0-9a-zA-Z]{64}\b", "…", text) for text in texts]


def swap_for_twins(game, seen):
    """Every round that has not ended, and the pool, get other hidden cards and another seed."""
    for model, rows in (Round, Round.objects.filter(over=False)), (Deal, Deal.objects.all()):
        for row in rows:
            deck = " ".join(twin_of(game, row.deck.split(), seen))
            assert deck != row.deck
            Attempt.objects.filter(seed=row.seed).update(seed=row.seed + "'", deck=deck)
            # A bot's line foretells the stock. Only the easy one is racing.
            lines = row.bot_lines | {"hard": row.bot_lines["hard"] + " d"}
            model.objects.filter(pk=row.pk).update(seed=row.seed + "'", deck=deck, bot_lines=lines)


@pytest.mark.parametrize("game", WINS)
def test_no_racer_watcher_or_screen_learns_a_card_early(site, settings, wait, monkeypatch, game):
    settings.RATE_LIMITS = False
    monkeypatch.setattr(live, "POLL_SECONDS", 0.05)
    fill_pool(game, 3, bot_lines={"easy": ["d"]})
    ada, ben, cy = callers("ada", "ben", "cy")
    staff = Caller(make_user("root", is_staff=True, is_superuser=True))
    race = Racing(
        ada, ben, cy, game=game, rounds=2, listed=True, allows_watching=True, bots=["easy"]
    )

    def check(state, *readers, seen=()):
        assert race.read()["state"] == state
        before = [everything_sent(site, race, reader) for reader in readers]
        for seed in Round.objects.filter(over=False).values_list("seed", flat=True):
            assert seed not in str(before)
        swap_for_twins(game, seen)
        for reader, texts in zip(readers, before, strict=True):
            assert masked(everything_sent(site, race, reader)) == masked(texts)
        return before

    screen = Caller()
    check("lobby", ada, screen)
    race.do("start")
    check("countdown", ada, screen, staff)
    wait(5)
    drawn = play(race.attempt(ben), ["d"])
    race.finish(cy, 0)
    # What ben has turned up is hidden from one who still plays, but not from a watcher.
    check("running", ada, screen, staff)
    view = str(Attempt.objects.get(pk=drawn.pk).playthrough.position.view())
    [watched] = check("running", cy, seen=re.findall(r"'(\w\w)'", view))
    assert view in str(watched)
    assert not Analysis.objects.exists()
    wait(300)
    check("between", ada, screen)
    wait(10)
    check("countdown", ada, screen)


def test_a_rivals_moves_are_secret_too(site, ada, ben, deals, wait):
    """Without watching, not even to someone who has finished."""
    race = Racing(ada, ben, game="sunflower").begin(wait)
    theirs = race.attempt(ben)
    race.finish(ada, 1)
    first, second, *_ = (move for move in theirs.playthrough.legal() if "f" not in move)
    sent = []
    for move in first, second:
        Attempt.objects.filter(pk=theirs.pk).update(log=move, seq=1)
        sent.append([masked(everything_sent(site, race, who)) for who in (ada, Caller())])
    assert sent[0] == sent[1]


def test_the_end_of_a_round_opens_it_to_the_audience_alone(ada, ben, cy, guest, deals, wait):
    [outsider] = callers("outsider")
    race = Racing(ada, ben, league=str(league_of(ada, ben, cy).pk), rounds=2, bots=["easy"])
    own = race.begin(wait).finish(ada, 4)
    commitment = race.read()["commitment"]
    locked = ada.call(f"attempts/{own.pk}/review/").json()
    assert (locked["state"], locked["coach"], locked["coach_pending"]) == ("locked", None, False)
    assert refusal(ada.call("attempts/", {"attempt": str(own.pk)})) == (403, "forbidden")
    assert ada.get(f"/attempts/{own.pk}/review/").url == f"/races/{race.id}/"
    assert race.rounds() == []

    race.finish(ben, 6)
    assert ada.call("attempts/", {"attempt": str(own.pk)}).status_code == 201
    review = worked_out(ada, f"attempts/{own.pk}/review/")
    assert (review["state"], review["coach"]["expected"] > 0) == ("ready", True)
    [round] = race.rounds(cy)
    assert sha256(f"{round['seed']}:{round['deck']}".encode()).hexdigest() == commitment
    assert len(round["results"]) == 3
    for result in round["results"]:
        attempt = f"attempts/{result['attempt']}"
        for path in f"/api/v1/{attempt}/", f"/api/v1/{attempt}/replay/", f"/{attempt}/review/":
            statuses = [who.get(path).status_code for who in (ada, cy, outsider, guest)]
            assert statuses == [200, 200, 404, 404]
        page = cy.get(f"/{attempt}/review/").text
        assert f"/races/{race.id}/" in page
        assert (f"Played by {bots.NAMES['easy']}, a bot" in page) == bool(result["bot"])
    assert str(own.pk) not in outsider.get("/players/ada/").text
