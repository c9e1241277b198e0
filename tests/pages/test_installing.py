import json
import re
from io import BytesIO

import pytest
from django.utils import translation
from PIL import Image

from apps.core.web import version
from apps.pages.views.installing import worker_address
from tests.support.clients import Caller

pytestmark = pytest.mark.django_db


def size_of(client, address):
    return Image.open(BytesIO(client.get(address).getvalue())).size


def test_the_manifest_and_the_page_name_icons_of_the_sizes_that_they_say(client):
    page = client.get("/fairness/").text
    manifest = client.get(re.search(r'rel="manifest" href="(.*?)"', page)[1]).json()
    assert (manifest["start_url"], manifest["display"]) == ("/", "standalone")
    assert {icon["purpose"] for icon in manifest["icons"]} == {"any", "maskable"}
    for icon in manifest["icons"]:
        assert "{}x{}".format(*size_of(client, icon["src"])) == icon["sizes"]
    assert size_of(client, re.search(r'"apple-touch-icon" href="(.*?)"', page)[1]) == (180, 180)


def test_what_caches_may_keep_is_the_same_for_everyone(user, django_assert_num_queries):
    player = Caller(user)
    for address in ("/manifest.webmanifest", worker_address()):
        with django_assert_num_queries(0):
            reply = player.get(address)
        assert "public" in reply["Cache-Control"]
        assert not reply.cookies
        assert reply.content == Caller().get(address).content


def test_the_offline_page_needs_nothing_else(client):
    offline = json.loads(re.match(r"const OFFLINE = (.*);\n", client.get("/worker.js").text)[1])
    addresses = re.findall(r'(?:src=|href=|url\()"?([^")]*)', offline["page"])
    assert {address for address in addresses if not address.startswith("#")} == {"", "data:,"}


def test_each_language_has_its_own_worker(settings, client):
    settings.LANGUAGES = [("en", "English"), ("de", "German")]
    with translation.override("de"):
        german = worker_address()
    assert german != worker_address()
    assert 'lang=\\"de\\"' in client.get(german, headers={"Accept-Language": "de"}).text


@pytest.mark.parametrize(
    "address", ["/worker.js?v=another", "/bundle/play.de_old.js", "/version", "/"]
)
def test_nothing_that_an_upgrade_could_outdate_is_kept(client, address):
    assert "no-store" in client.get(address)["Cache-Control"]


def test_pages_and_replies_name_the_version(client):
    assert f'name="version" content="{version.current()}"' in client.get("/fairness/").text
    for address in ("/", "/version", "/api/v1/challenges/today/", "/api/v1/nothing/"):
        assert client.get(address)["X-Version"] == version.current()


def test_the_version_changes_with_a_script_or_a_translation(settings, tmp_path):
    script, catalogue = tmp_path / "static/new.js", tmp_path / "de/LC_MESSAGES/djangojs.mo"
    for file in (script, catalogue):
        file.parent.mkdir(parents=True)
    settings.STATICFILES_DIRS = [script.parent]
    settings.LOCALE_PATHS = [*settings.LOCALE_PATHS, tmp_path]
    versions = [version.current.__wrapped__()]
    for file in (script, catalogue):
        file.write_text("new")
        versions.append(version.current.__wrapped__())
    assert len(set(versions)) == 3
    assert versions[0] == version.current()
