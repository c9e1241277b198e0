"""The real languages are whole, safe and compiled. `make messages` brings them up to date."""

import polib
import pytest
from django.conf import settings

from apps.pages import scripts
from tests.support.pseudo_language import ROOT, extract_from_apps
from tests.translation.catalogues import DOMAINS, FOLDER, entries, faults, forms, path_of

LANGUAGES = [code for code, _ in settings.LANGUAGES if code != scripts.SOURCE_LANGUAGE]
BUILT = sorted((ROOT / "apps/pages/static/bundle").glob("*.js"))

each_language = pytest.mark.parametrize("language", LANGUAGES)
each_domain = pytest.mark.parametrize("domain", DOMAINS)


@pytest.fixture(scope="module")
def server_messages(tmp_path_factory):
    template = polib.pofile(extract_from_apps(tmp_path_factory.mktemp("messages")))
    return {(each.msgctxt or "", each.msgid, each.msgid_plural) for each in template}


def test_every_catalogue_is_offered():
    assert sorted(folder.name for folder in FOLDER.iterdir()) == sorted(LANGUAGES)


@each_language
def test_no_message_of_the_server_is_missing(language, server_messages):
    assert server_messages - entries(path_of(language, "django")).keys() == set()


@each_language
def test_no_message_of_a_script_is_missing(language):
    known = entries(path_of(language, "djangojs")).keys()
    known |= {(context, singular, "") for context, singular, _ in known}
    used = {each for path in BUILT for each in scripts.marked_in(path.read_text())}
    assert len(used) > 100
    assert used - known == set()


@pytest.mark.parametrize("path", BUILT, ids=lambda path: path.name)
def test_every_call_in_a_built_script_is_found(path):
    script = path.read_text()
    assert len(scripts.marked_in(script)) == script.count("gettext(")


@each_language
@each_domain
def test_every_translation_is_sound(language, domain):
    found = {key: [*faults(entry)] for key, entry in entries(path_of(language, domain)).items()}
    assert {key: each for key, each in found.items() if each} == {}


@each_language
@each_domain
def test_the_compiled_catalogue_is_current(language, domain):
    written, compiled = (
        {key: forms(entry) for key, entry in entries(path_of(language, domain, suffix)).items()}
        for suffix in (".po", ".mo")
    )
    assert written == compiled


@pytest.mark.parametrize(
    ("text", "flags", "fault"),
    [
        ("<b>%(name)s</b> „gewinnt“", [], None),
        ("<b>%(name)s</b> gewinnt", ["fuzzy"], "fuzzy"),
        ("", [], "empty"),
        ("<b>%(Name)s</b> gewinnt", [], "other placeholders"),
        ("<b>%(name)s<b> gewinnt", [], "other tags"),
        ('<b>%(name)s</b> „gewinnt"', [], "a straight quotation mark"),
        ("<b>%(name)s</b> gewinnt zu 100 %.", ["python-format"], "a lone percent sign"),
    ],
)
def test_each_fault_is_found(text, flags, fault):
    entry = polib.POEntry(msgid="<b>%(name)s</b> wins", msgstr=text, flags=flags)
    assert [*faults(entry)] == ([fault] if fault else [])
