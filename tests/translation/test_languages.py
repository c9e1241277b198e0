"""What follows the reader's language, and what must not."""

import re
from datetime import date

import pytest
from django.utils import translation

from apps.core.refusals import Unavailable
from apps.core.web.responses import unavailable_response
from tests.pages.histories import give_history, past_dailies
from tests.support.clients import Caller
from tests.support.factories import finish, make_daily, start_ranked


@pytest.mark.parametrize("english_first", [True, False])
def test_what_was_cached_in_one_language_is_not_served_in_another(caller, user, english_first):
    daily, english = make_daily(), Caller(user)
    finish(start_ranked(user, daily))
    paths = [
        "/",
        "/play/summit/",
        "/daily/summit/",
        "/daily/sunflower/",
        f"/challenges/{daily.pk}/",
    ]
    for path in paths:
        for reader in (english, caller) if english_first else (caller, english):
            assert ("⟦" in reader.get(path).text) == (reader is caller), path


def test_nor_is_the_page_of_an_outage(pseudo_language):
    for language in ("en", pseudo_language, "en"):
        with translation.override(language):
            page = unavailable_response("GET", "/", Unavailable("")).text
        assert ("⟦" in page) == (language == pseudo_language)


def test_a_page_names_its_language_and_loads_one_script_in_it(guest, pseudo_language):
    def head(reader):
        page = reader.get("/leagues/").text
        scripts = re.findall(r'<script src="([^"]*?)[0-9a-f]+\.js"', page)
        return re.search('<html lang="(.*)">', page)[1], scripts

    assert head(guest) == (pseudo_language, [f"/bundle/site.{pseudo_language}_"])
    assert head(Caller()) == ("en", ["/static/bundle/site."])


def test_a_daily_is_titled_in_each_language(guest):
    path = f"challenges/{make_daily().pk}/"
    assert guest.read(path).json()["title"] == "⟦⟪⟦Summit Solitaire⟧⟫, ⟪⟦15 ⟦March⟧ 2027⟧⟫⟧"
    assert Caller().read(path).json()["title"] == "Summit Solitaire, 15 March 2027"


def test_numbers_for_scripts_and_drawings_are_the_same_in_every_language(caller, user):
    dailies = [*past_dailies(1), make_daily(day=date(2027, 2, 1))]
    give_history(user, dailies, free=2)

    def numbers(reader, path):
        names = "x[12]?|y[12]?|c[xy]|width|height|data-(?:rank|entry|limit)"
        return re.findall(f' (?:{names})="[^"]*"', reader.get(path).text)

    for path in ("/", f"/challenges/{dailies[0].pk}/", f"/players/{user.username}/", "/boards/"):
        assert numbers(caller, path) == numbers(Caller(user), path) != []
