"""The language is offered as a real one would be."""

import httpx
import pytest
from django.utils import translation

from apps.pages.templatetags.pages import players


def test_it_has_three_plural_forms_and_its_own_numbers(pseudo_language):
    with translation.override(pseudo_language):
        assert [players(count) for count in (1, 3, 1_234)] == [
            "⟦⟪1⟫ player⟧",
            "⟦⟪3⟫ players⁂⟧",
            "⟦⟪1.234⟫ players⟧",
        ]


@pytest.mark.browser
def test_the_real_server_gives_its_pages_and_the_catalogue_of_the_script(site, pseudo_language):
    with httpx.Client(base_url=site.url, headers={"Accept-Language": pseudo_language}) as client:
        assert "<h1>⟦Leagues⟧</h1>" in client.get("/leagues/").text
        assert r'"Resign": "\u27e6Resign\u27e7"' in client.get("/catalogue.js").text
