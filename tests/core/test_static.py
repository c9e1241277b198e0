import os
import re
from datetime import timedelta
from unittest.mock import AsyncMock
from urllib.parse import urljoin

import httpx
import pytest
from asgiref.sync import async_to_sync
from django.contrib.staticfiles.storage import staticfiles_storage

from apps.club import changes
from apps.core.server import static, threads
from tests.support.clients import Caller
from tests.support.crowding import occupied

HASHED = r"\.[0-9a-f]{12}\.\w+$"


@pytest.fixture
def browser(site):
    with httpx.Client(base_url=site.url, trust_env=False) as client:
        yield client


def test_assets_are_hashed_compressed_and_kept_for_good(browser):
    assets = set(re.findall(r'"(/static/[^"]+)"', browser.get("/").text))
    [styles] = [path for path in assets if path.endswith(".css")]
    pictures = re.findall(r'url\("?(\.\./art/[^")]+)', browser.get(styles).text)
    assert pictures
    for path in assets | {urljoin(styles, picture) for picture in pictures}:
        reply = browser.get(path).raise_for_status()
        assert re.search(HASHED, path)
        assert "immutable" in reply.headers["Cache-Control"]
        if path.endswith((".css", ".js")):
            assert reply.num_bytes_downloaded < len(reply.content) / 2


def test_plain_addresses_work_and_are_not_kept_for_good(browser):
    reply = browser.get("/static/bundle/site.js").raise_for_status()
    assert reply.content == browser.get(staticfiles_storage.url("bundle/site.js")).content
    assert "immutable" not in reply.headers["Cache-Control"]


def test_another_sites_script_may_read_the_artwork(browser):
    reply = browser.get("/static/art/peak.svg").raise_for_status()
    assert reply.headers["Access-Control-Allow-Origin"] == "*"


def test_an_upgrade_is_collected_and_keeps_the_earlier_names(tmp_path, settings):
    static.collect_once()
    (source := tmp_path / "source").mkdir()
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    settings.STATICFILES_DIRS, settings.STATIC_ROOT = [source], tmp_path / "static"
    names = []
    for text in ("before", "after"):
        (source / "site.js").write_text(text)
        os.utime(source / "site.js", (0, 0))  # As in a wheel, whose files all have one old date.
        static.collect()
        names.append(staticfiles_storage.stored_name("site.js"))
    collected = [(settings.STATIC_ROOT / name).read_text() for name in [*names, "site.js"]]
    assert collected == ["before", "after", "after"]


def test_a_remembered_file_needs_no_thread_and_fits_its_caller(browser):
    path = staticfiles_storage.url("bundle/site.js")
    first = browser.get(path)
    with occupied(threads.STATIC):
        assert browser.get(path).content == first.content
    assert "Content-Encoding" not in browser.get(path, headers={"Accept-Encoding": ""}).headers
    assert browser.get(path, headers={"If-None-Match": first.headers["ETag"]}).status_code == 304


@pytest.mark.parametrize(("name", "encoding"), [("play.js", "br"), ("room.js", "gzip")])
def test_only_what_a_newcomer_waits_for_is_worth_brotli(browser, name, encoding):
    path = staticfiles_storage.url(f"bundle/{name}")
    reply = browser.get(path, headers={"Accept-Encoding": "gzip, br"})
    assert reply.headers["Content-Encoding"] == encoding


def test_the_manifest_is_remembered_for_each_language(browser, settings):
    settings.LANGUAGES = [("en", "English"), ("de", "German")]

    def languages():
        asked = ({"Accept-Language": language} for language in ("en", "de"))
        return [browser.get("/manifest.webmanifest", headers=each).json()["lang"] for each in asked]

    assert languages() == ["en", "de"]
    with occupied(threads.STATIC):
        assert languages() == ["en", "de"]


@pytest.mark.parametrize(("has_account", "language"), [(True, "es"), (False, "fr")])
def test_the_manifest_sets_no_cookie_even_in_a_tab(site, time_machine, has_account, language):
    """A visit renews the session of an account by name alone, and clears one that has ended."""
    (player := Caller()).post("/accounts/quick/", {"username": "bo"})
    session = player.cookies["sessionid"].value if has_account else "ended" * 6
    time_machine.shift(timedelta(hours=2))

    def manifest(**headers):
        headers["Accept-Language"] = language
        return httpx.get(f"{site.url}/manifest.webmanifest", headers=headers, trust_env=False)

    for reply in manifest(Accept="text/html", Cookie=f"sessionid={session}"), manifest():
        assert "Set-Cookie" not in reply.raise_for_status().headers


@pytest.mark.parametrize(
    ("added", "calls"),
    [((b"X-Any", b"1"), 1), ((b"Set-Cookie", b"a=1"), 2), ((b"Vary", b"Cookie"), 2)],
)
def test_a_reply_that_depends_on_its_caller_is_not_remembered(added, calls):
    made = []

    async def view(scope, receive, send):
        made.append(scope)
        await send({"status": 200, "headers": [(b"Cache-Control", b"public"), added]})
        await send({"body": b"", "more_body": False})

    application = static.remember_static(view, ["/file"])
    scope = {"method": "GET", "path": "/file", "query_string": b"", "headers": []}
    for _ in range(2):
        async_to_sync(application)(scope, None, AsyncMock())
    assert len(made) == calls


def test_a_remembered_manifest_follows_the_name(browser):
    assert browser.get("/manifest.webmanifest").json()["name"] == "Daily Summit"
    changes.change(name="Chess Club")
    assert browser.get("/manifest.webmanifest").json()["name"] == "Chess Club"
