"""The language is offered as a real one would be."""

import httpx
from django.utils import translation

from apps.pages.templatetags.pages import players


def test_it_has_three_plural_forms_and_its_own_numbers(pseudo_language):
    with translation.override(pseudo_language):
        assert [players(count) for count in (1, 3, 1_234)] == [
            "⟦⟪1⟫ player⟧",
            "⟦⟪3⟫ players⁂⟧",
            "⟦⟪1.234⟫ players⟧",
        ]


def test_the_real_server_speaks_it(site, pseudo_language):
    with httpx.Client(base_url=site.url, headers={"Accept-Language": pseudo_language}) as client:
        assert "<h1>⟦Leagues⟧</h1>" in client.get("/leagues/").text
