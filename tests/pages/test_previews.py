import re
import subprocess
import sys
from datetime import date, timedelta
from html import unescape
from io import BytesIO
from urllib.parse import urlsplit

import pytest
from django.utils import dates, translation
from PIL import Image

from apps.core import clock
from apps.core.server import threads
from apps.leagues import members
from apps.pages.previews import lettering
from apps.pages.previews.picture import Picture
from apps.pages.templatetags.dates import site_date_as
from apps.standings import targets
from config.urls import pool_for
from tests.support.clients import Caller
from tests.support.contests import lobby
from tests.support.factories import finish, make_daily, make_special, start_free

pytestmark = pytest.mark.django_db
TYPED = 'Ана "&" <b>'


def tags_of(path, status=200):
    page = Caller().get(path, follow=True)
    assert page.status_code == status
    found = re.findall(
        r'<meta (?:property|name)="((?:og|twitter):.*?)" content="([^"<]*)">', page.text
    )
    return {name: unescape(content) for name, content in found}


def picture_in(tags):
    return Picture.from_token(re.search(r"/previews/(.*)\.jpg", tags["og:image"])[1])


def test_a_daily_shows_its_number_and_day_at_absolute_addresses(settings):
    settings.SITE_URL = "https://cards.example"
    daily = make_daily("sunflower")
    tags = tags_of(daily.short_path)
    assert tags["og:title"] == f"Daily #1 · {daily.display_title}"
    assert tags["og:url"] == f"https://cards.example/challenges/{daily.pk}/play/"
    assert tags["og:image"].startswith("https://cards.example/previews/")
    assert (tags["twitter:card"], tags["twitter:image"]) == (
        "summary_large_image",
        tags["og:image"],
    )
    day = site_date_as(daily.day, "weekday_and_year")
    assert picture_in(tags) == ("sunflower", "Mount Sunflower", "Daily #1", day)
    assert picture_in(tags_of(f"/challenges/{daily.pk}/")) == picture_in(tags)


def test_a_shared_deal_shows_the_score_to_beat(user):
    attempt = finish(start_free(user), 3)
    picture = picture_in(tags_of(targets.path_of(attempt)))
    assert picture[1:3] == ("The score to beat", f"{attempt.score} points")


def test_what_people_typed_is_in_the_title_as_text_and_never_in_the_picture(user):
    league = members.create_league(user, TYPED)
    headings = {
        f"/challenges/{make_special(title=TYPED).pk}/": "A special deal",
        f"/races/{lobby(user, title=TYPED).pk}/": "Come and race",
        f"/leagues/join/{league.invite_token}/": "Join the league",
    }
    for path, heading in headings.items():
        tags = tags_of(path)
        assert TYPED in tags["og:title"]
        assert picture_in(tags).heading == heading
        assert "Ана" not in str(picture_in(tags))


def test_what_a_stranger_may_not_know_of_has_the_preview_of_nothing(user):
    unopened = make_daily(day=clock.today() + timedelta(days=1))
    private = lobby(user, league=members.create_league(user, "Ridge"))
    nothing = tags_of("/nothing/", 404)
    for path in (unopened.short_path, f"/challenges/{unopened.pk}/", f"/races/{private.pk}/"):
        assert tags_of(path, 404) == nothing
    assert picture_in(nothing) == picture_in(tags_of("/"))
    assert "og:url" not in nothing


def test_a_picture_needs_no_database_and_any_cache_may_keep_it(caller, django_assert_num_queries):
    pictures = set()
    for path in ("/", "/play/summit/", "/play/sunflower/"):
        address = urlsplit(tags_of(path)["og:image"]).path
        with django_assert_num_queries(0):
            reply = caller.get(address)
        image = Image.open(BytesIO(reply.content))
        assert (image.get_format_mimetype(), image.size) == (reply["Content-Type"], (1200, 630))
        # Some chats show no picture that is larger.
        assert len(reply.content) < 300_000
        assert "public" in reply["Cache-Control"]
        assert not reply.cookies
        assert pool_for("GET", address) not in (threads.GAMES, threads.PAGES)
        pictures.add(reply.content)
    assert len(pictures) == 3


def test_nobody_can_put_their_own_words_in_a_picture(client):
    signature = Picture("", "a", "b", "c").path.split(".")[-2]
    forged = Picture("", "a", "Free money", "c").path.split(".")[0]
    assert client.get(f"{forged}.{signature}.jpg").status_code == 404


@pytest.mark.parametrize("language", ["es", "de", "fr"])
def test_every_date_can_be_written(language):
    with translation.override(language):
        names = [str(name) for name in [*dates.MONTHS.values(), *dates.WEEKDAYS.values()]]
        names.append(site_date_as(date(2027, 8, 4), "weekday_and_year"))
    assert all(map(lettering.spelt, names))


def test_each_accent_is_drawn_and_a_line_with_unknown_letters_is_left_out():
    letters = "aáàâäeéèêëiíîïnñcçuüUÜ?¿!¡"
    assert len({lettering.line(each, 60, 500).tobytes() for each in letters}) == len(letters)
    assert lettering.spelt("Größe, cœur, n° 1\N{NARROW NO-BREAK SPACE}080").endswith("n° 1 080")
    assert lettering.line("Пасьянс 412", 60, 500).getbbox() is None
    assert lettering.line("Sehr lang " * 20, 60, 500).width == 500


def test_the_server_starts_without_pillow():
    check = (
        "import config.asgi, apps.pages.templatetags.previews, sys; assert 'PIL' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", check], check=True)
