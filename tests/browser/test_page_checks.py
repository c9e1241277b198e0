"""The check that every page is put through can fail."""

import pytest

PAGE = """<html lang="en"><title>A page</title><style>%s</style>
<main><h1>A heading</h1><p>Some words</p>%s</main>"""
PALE = "@media (prefers-color-scheme: %s) { p { color: #eee } }"


def test_it_finds_a_fault_in_either_theme(new_page, check_page):
    page = new_page()
    page.set_content(PAGE % ("", ""))
    check_page(page)
    for style, markup, fault in [
        (PALE % "dark", "", "dark\n.*color-contrast"),
        (PALE % "light", "", "light\n.*color-contrast"),
        ("", "<button></button>", "button-name"),
    ]:
        page.set_content(PAGE % (style, markup))
        with pytest.raises(AssertionError, match=f"(?s){fault}"):
            check_page(page)
