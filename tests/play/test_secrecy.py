"""Two deals that differ only in unseen cards cannot be told apart by anything the server sends."""

import re

import pytest

from apps.challenges.models import Challenge
from apps.engine.decks import shuffled
from apps.play import endings, starts
from apps.play.models import Attempt
from apps.reviews.models import Analysis
from tests.support.analyses import worked_out
from tests.support.factories import make_daily, owner_of, play, start_free, start_ranked
from tests.support.vectors import WINS

# The places in the deck of the cards that start hidden.
UNSEEN = {
    "summit": range(36, 52),
    "sunflower": [0, 1, 2, 4, 5, 6, 7, 8, 12, 13, 14, 20, *range(28, 52)],
}
COLUMNS = "1234567"
REVEALING = {"summit": [["d"], ["4", "d"]], "sunflower": [["d"], WINS["sunflower"]["moves"][:4]]}
FOLLOWING = {
    "summit": [*COLUMNS, "d", "u"],
    "sunflower": [*(f"{a}-{b}" for a in "27" for b in COLUMNS + "f"), "d", "u"],
}


def twin_of(game, deck, seen=()):
    places, twin = [place for place in UNSEEN[game] if deck[place] not in seen], list(deck)
    for place, donor in zip(places, places[1:] + places[:1], strict=True):
        twin[place] = deck[donor]
    return twin


def everything_sent(site, caller, attempt):
    game, challenge = attempt.game, attempt.challenge_id
    paths = ["/", f"/play/{game}/", f"/daily/{game}/", "/fairness/", "/archive/", "/players/ada/"]
    paths += [f"/attempts/{attempt.pk}/{page}" for page in ("", "review/")]
    paths += [f"/api/v1/attempts/{attempt.pk}/{r}" for r in ("", "replay/", "replay/?line=best")]
    paths += ["/api/v1/challenges/today/"]
    if challenge:
        paths += [f"/challenges/{challenge}/{page}" for page in ("", "play/", "line/")]
        paths += [f"/api/v1/challenges/{challenge}/{r}" for r in ("", "leaderboard/", "replay/")]
    replies = [caller.get(path, follow=True) for path in paths]
    replies += [caller.call(f"attempts/{attempt.pk}/{route}/") for route in ("review", "hint")]

    peeks = [[*first, then] for first in REVEALING[game] for then in FOLLOWING[game]]
    refusals = [caller.move(attempt.pk, 0, *peek) for peek in peeks]
    assert {reply.json()["error"]["code"] for reply in refusals} == {"malformed"}
    texts = [f"{reply.status_code} {reply.text}" for reply in replies + refusals]
    with site.socket(f"/ws/attempts/{attempt.pk}/", caller) as socket:
        texts += [str(socket.read()), *(str(socket.ask({"seq": 0, "moves": p})) for p in peeks)]
    # The commitment is meant to depend on the cards, and a CSRF token differs every time.
    return [re.sub(r"\b[0-9a-zA-Z]{64}\b", "…", text) for text in texts]


@pytest.mark.parametrize("game", UNSEEN)
@pytest.mark.parametrize("mode", ["ranked", "free"])
def test_nothing_depends_on_an_unseen_card_or_the_seed(site, caller, time_machine, game, mode):
    time_machine.move_to("2027-03-10 12:00+00:00", tick=False)
    caller.force_login(caller.user)
    daily = make_daily(game, best_line="d")
    attempt = (
        start_ranked(caller.user, daily) if mode == "ranked" else start_free(caller.user, game)
    )
    before = everything_sent(site, caller, attempt)

    twin = {"seed": "another", "deck": " ".join(twin_of(game, shuffled(game, WINS[game]["seed"])))}
    Challenge.objects.filter(pk=daily.pk).update(**twin, best_line="d d")
    Attempt.objects.update(**twin)
    assert twin["deck"] != attempt.deck
    assert everything_sent(site, caller, attempt) == before
    assert Attempt.objects.get(pk=attempt.pk).seq == 0


@pytest.mark.parametrize("game", UNSEEN)
def test_the_coach_says_the_same_whatever_the_unseen_cards(caller, game):
    """A player passes over good cards, and resigns a daily that is still open."""
    moves = ["d", "d"]
    ranked = endings.resign(play(start_ranked(caller.user, make_daily(game)), moves).pk)
    practice = starts.practise_seed(owner_of(ranked), game, WINS[game]["seed"], moves)

    def ask():
        Analysis.objects.all().delete()
        review = worked_out(caller, f"attempts/{ranked.pk}/review/")
        return review, worked_out(caller, f"attempts/{practice.pk}/hint/", {"source": "coach"})

    review, hint = before = ask()
    assert (review["state"], review["coach"]["expected"] > 0) == ("locked", True)
    assert hint["hint"]["why"]

    views = str([step.position.view() for step in ranked.playthrough.steps()])
    deck = twin_of(game, ranked.cards, seen=re.findall(r"'(\w\w)'", views))
    assert sum(a != b for a, b in zip(deck, ranked.cards, strict=True)) >= 14
    for model in (Challenge, Attempt):
        model.objects.update(seed="another", deck=" ".join(deck))
    assert ask() == before
