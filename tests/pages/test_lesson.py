import pytest

from apps.play.models import Attempt
from tests.games import pickup
from tests.pages.reading import links, words
from tests.support.factories import make_daily

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("game", ["summit", "sunflower"])
def test_it_needs_no_account_and_leads_on_to_the_daily(client, game, django_assert_num_queries):
    with django_assert_num_queries(0):
        page = client.get(f"/learn/{game}/")
    assert links(page).count(f"/daily/{game}/") == 2
    assert "Play today’s deal" in words(page)
    assert not Attempt.objects.exists()


def test_it_leads_back_to_the_table_that_offered_it(client):
    page = client.get("/learn/summit/", {"next": "/play/summit/?deal=easy&a=<b>"})
    assert links(page).count("/play/summit/?deal=easy&a=<b>") == 2
    assert "<b>" not in page.text
    assert "Play today’s deal" not in words(page)


@pytest.mark.parametrize(
    "address",
    [
        "",
        "https://a.test/",
        "//a.test",
        "///a.test",
        "/\\a.test",
        "/\t/a.test",
        "javascript:a",
        "a",
    ],
)
def test_it_never_leads_off_the_site(client, address):
    assert client.get("/learn/summit/", {"next": address}).context["onward"] == "/daily/summit/"


@pytest.mark.parametrize("game", ["summit", "sunflower"])
@pytest.mark.parametrize(
    ("path", "places"),
    [
        ("/how-to-play/{}/", 1),
        ("/daily/{}/", 2),  # The start panel, and Help.
        ("/play/{}/", 3),  # The tip, the rules beside the table, and Help.
    ],
)
def test_it_is_offered_where_a_newcomer_meets_the_game(client, game, path, places):
    make_daily(game)
    assert links(client.get(path.format(game))).count(f"/learn/{game}/") == places


def test_a_game_without_one_offers_none(client, monkeypatch, settings):
    pickup.register(monkeypatch, settings)
    assert client.get("/learn/pickup/").status_code == 404
    for path in ("/play/pickup/", "/how-to-play/pickup/"):
        assert "/learn/" not in client.get(path).text


def test_a_game_that_is_switched_off_has_none(client, settings):
    settings.GAMES = ["summit"]
    assert client.get("/learn/sunflower/").status_code == 404


@pytest.mark.parametrize("path", ["/", "/how-to-play/summit/"])
def test_summit_is_introduced_as_a_kind_of_golf(client, path):
    make_daily("summit")
    assert "kind of Golf" in words(client.get(path))
