"""No page tells a secret. A search finds only the spellings that it knows, so the main check is
that the pages stay the same, byte for byte, when the secrets change.
"""

import json
from base64 import b64encode
from datetime import timedelta
from urllib.parse import quote

import pytest
from django.core.cache import caches
from django.middleware import csrf
from django.template.backends.django import Template
from django.utils.html import escape

from apps.challenges.models import Challenge
from apps.core import clock
from apps.engine.decks import shuffled
from apps.leagues import members
from apps.pages.views.tokens import TokenForm
from apps.play.models import Attempt
from apps.reviews.models import Analysis
from tests.pages.paths import pages
from tests.support.analyses import worked_out
from tests.support.factories import finish, make_daily, make_special, make_user, play, start_ranked

SECRETS = {"seed": "the hidden seed", "best_line": "7 7 7 d 7", "par": 4_321, "fair_score": 1_234}
# For each secret, a value that differs in its length too, where it can.
TWINS = {
    "seed": "another",
    "deck": " ".join(reversed(shuffled("summit", SECRETS["seed"]))),
    "best_line": "d 1",
    "par": 870,
    "fair_score": 95,
}


@pytest.fixture(autouse=True)
def _nothing_varies_by_itself(time_machine, monkeypatch):
    time_machine.move_to(clock.now(), tick=False)
    monkeypatch.setattr(csrf, "_get_new_csrf_string", lambda: "x" * csrf.CSRF_SECRET_LENGTH)
    monkeypatch.setattr(TokenForm.base_fields["nonce"], "initial", "x")


@pytest.fixture
def unsealed(db):
    """Two that are open, and one whose last games may still finish."""
    ago = clock.now() - timedelta(days=1, minutes=10)
    solved = SECRETS | {"appraised": True, "winnable": True}
    return [make_daily(**solved), make_special(**solved), make_special(opens_at=ago, **solved)]


@pytest.fixture
def rivals_attempt(unsealed):
    attempt = start_ranked(make_user("bo"), unsealed[1])
    return finish(play(attempt, ["d"]), 0)


@pytest.fixture
def paths(user, unsealed, rivals_attempt):
    league = members.create_league(user, "Ridge walkers")
    members.join(rivals_attempt.user, league.invite_token)
    tables = [f"/challenges/{challenge.pk}/play/" for challenge in unsealed]
    return [*pages(league, *unsealed), *tables, "/daily/summit/", "/players/bo/"]


@pytest.fixture(params=["player", "guest"])
def reader(request, caller, guest, paths):
    """With the paths that they may open. Only a guest's pages have the tags of a preview."""
    if request.param == "player":
        return caller, paths
    public = [path for path in paths if guest.get(path).status_code == 200]
    assert any("og:title" in guest.get(path).text for path in public if "/challenges/" in path)
    return guest, public


def make_unopened():
    return [
        make_special(title="Surprise", opens_at=clock.now() + timedelta(hours=1)),
        make_special(title="Surprise", published=False, opens_at=clock.now() - timedelta(days=2)),
        make_daily(day=clock.today() + timedelta(days=1)),
    ]


def read(caller, path):
    """The headers and the body, without the commitments, which are meant to follow the cards."""
    for cache in caches.all():
        cache.clear()
    page = caller.get(path)
    assert page.status_code == 200, path
    sent = page.serialize_headers() + page.getvalue()
    for challenge in Challenge.objects.visible():
        sent = sent.replace(challenge.commitment.encode(), b"<commitment>")
    return sent.decode()


def pages_changed_by(change, caller, paths):
    before = {path: read(caller, path) for path in paths}
    change()
    return [path for path in paths if read(caller, path) != before[path]]


def swap_secrets():
    Challenge.objects.update(**TWINS)
    Attempt.objects.update(seed=TWINS["seed"], deck=TWINS["deck"])


def test_no_page_depends_on_a_secret(reader):
    assert pages_changed_by(swap_secrets, *reader) == []


def test_a_players_own_review_depends_on_no_secret_but_the_scores_to_beat(caller, unsealed):
    attempt = finish(start_ranked(caller.user, unsealed[0]), 0)
    paths, route = ["/", f"/attempts/{attempt.pk}/review/"], f"attempts/{attempt.pk}/review/"
    before = worked_out(caller, route)

    def swap_what_is_unseen():
        deck = " ".join(attempt.cards[:36] + attempt.cards[:35:-1])
        Challenge.objects.update(**TWINS | {"deck": deck})
        Attempt.objects.update(seed=TWINS["seed"], deck=deck)
        Analysis.objects.all().delete()
        marks = {mark: TWINS[mark] for mark in ("par", "fair_score")}
        assert worked_out(caller, route) == before | marks

    assert before["coach"]["expected"] > 0
    assert pages_changed_by(swap_what_is_unseen, caller, paths) == []


def test_no_page_depends_on_a_challenge_to_come(reader):
    make_daily("sunflower")
    assert pages_changed_by(make_unopened, *reader) == []


def test_no_page_quotes_a_secret_or_a_challenge_to_come(reader, guest, unsealed, rivals_attempt):
    caller, paths = reader
    unopened = make_unopened()
    hidden = [SECRETS["seed"], unsealed[0].deck, SECRETS["best_line"], "4,321"]
    hidden += [str(rivals_attempt.pk), rivals_attempt.pk.hex]
    hidden += [word for each in unopened for word in (str(each.pk), each.display_title)]
    for path in paths:
        page = read(caller, path)
        assert [secret for secret in hidden if secret in page] == [], path
    for challenge in unopened:
        assert guest.get(f"/challenges/{challenge.pk}/").status_code == 404
        assert guest.post(f"/challenges/{challenge.pk}/practice/").status_code == 404


LEAKS = {
    "par without a comma": lambda daily: str(daily.par),
    "par with a thin space": lambda daily: f"{daily.par:,}".replace(",", "\N{THIN SPACE}"),
    "the fair score": lambda daily: str(daily.fair_score),
    "the line as JSON": lambda daily: json.dumps(daily.best_line.split()),
    "the line with commas": lambda daily: daily.best_line.replace(" ", ","),
    "the line in an attribute": lambda daily: (
        f'<p data-line="{escape(json.dumps(daily.best_line.split()))}">'
    ),
    "the line's length": lambda daily: str(len(daily.best_line.split())),
    "the seed in a link": lambda daily: f'<a href="?seed={quote(daily.seed)}">',
    "the seed in base 64": lambda daily: b64encode(daily.seed.encode()).decode(),
    "the deck as JSON": lambda daily: json.dumps(daily.cards),
    "one card": lambda daily: daily.cards[-1],
}


def add_to_every_page(monkeypatch, leak):
    render = Template.render
    monkeypatch.setattr(Template, "render", lambda *given: render(*given) + leak())


@pytest.mark.parametrize("leak", LEAKS.values(), ids=LEAKS)
def test_a_leaked_secret_is_caught_in_any_spelling(caller, monkeypatch, leak):
    daily = make_daily(**SECRETS)
    assert pages_changed_by(lambda: None, caller, ["/fairness/"]) == []
    add_to_every_page(monkeypatch, lambda: leak(Challenge.objects.get(pk=daily.pk)))
    assert pages_changed_by(swap_secrets, caller, ["/fairness/"]) == ["/fairness/"]


def test_a_mere_count_of_the_challenges_to_come_is_caught(caller, monkeypatch):
    add_to_every_page(monkeypatch, lambda: str(Challenge.objects.unopened().count()))
    assert pages_changed_by(make_unopened, caller, ["/fairness/"]) == ["/fairness/"]
