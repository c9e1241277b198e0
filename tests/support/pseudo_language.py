"""A language in which every message is its English in brackets, so that unmarked text stands out.

"Join %(league)s" becomes "⟦Join ⟪%(league)s⟫⟧". What stands in ⟪ ⟫ was put into the message, and
so is not translated by it. The browser's messages have only the outer brackets.
"""

import json
import re
import shutil
import subprocess
from ast import literal_eval
from contextlib import chdir
from pathlib import Path

import django
import pytest
from django.apps import apps
from django.core.management import call_command
from django.test import override_settings
from django.utils import translation

from tests.support.programs import require

CODE = "qps"
ROOT = Path(__file__).parents[2]

# For one; for 2 to 4, which ends in FEW; and for any other number.
PLURAL_FORMS = "nplurals=3; plural=(n==1 ? 0 : n>=2 && n<=4 ? 1 : 2);"
FEW = "⁂"

ENTRY_LINE = re.compile(r'^(msgctxt|msgid|msgid_plural) ((?:".*"\n)+)', re.MULTILINE)
TAG_OR_PLACEHOLDER = re.compile(r"<[^>]*>|%%|(%(?:\(\w+\))?[sdr]|\{\w*\})")


@pytest.fixture
def pseudo_language(request, settings, _server_catalogue):
    """Offers the language and gives its code, for `Accept-Language` or a browser's locale.

    Only a test that is marked `browser` gets the script's messages, since they need Node.
    """
    settings.LOCALE_PATHS = [_server_catalogue]
    if request.node.get_closest_marker("browser"):
        settings.LOCALE_PATHS = [_server_catalogue, request.getfixturevalue("_browser_catalogue")]
    settings.LANGUAGES = [*settings.LANGUAGES, (CODE, "Pseudo")]
    # These serve any language for which Django has no formats: 1.234,5.
    settings.DECIMAL_SEPARATOR, settings.THOUSAND_SEPARATOR, settings.NUMBER_GROUPING = ",", ".", 3
    yield CODE
    # The test client leaves its last request's language active.
    translation.deactivate()


@pytest.fixture(scope="session")
def _server_catalogue(tmp_path_factory):
    folder = tmp_path_factory.mktemp("server-messages")
    templates = [extract_from_apps(folder), *_of_libraries()]
    return _compile(templates, folder / "pseudo", "django")


@pytest.fixture(scope="session")
def _browser_catalogue(tmp_path_factory):
    folder = tmp_path_factory.mktemp("browser-messages")
    if not (ROOT / "frontend" / "node_modules").exists():
        pytest.skip("The front end's tools are not installed. Run: make frontend")
    command = [require("npm"), "run", "-s", "messages", "--", folder / "djangojs.pot"]
    subprocess.run(command, cwd=ROOT / "frontend", check=True)
    return _compile([(folder / "djangojs.pot").read_text()], folder / "pseudo", "djangojs")


def extract_from_apps(folder):
    """From a copy, since `makemessages` writes its working files beside the sources."""
    require("xgettext")
    unwanted = shutil.ignore_patterns("__pycache__", "static", "locale")
    copy = shutil.copytree(ROOT / "apps", folder / "apps", ignore=unwanted)
    with chdir(copy), override_settings(LOCALE_PATHS=[copy / "locale"]):
        call_command("makemessages", locale=[CODE], verbosity=0)
    return (copy / "locale" / CODE / "LC_MESSAGES" / "django.po").read_text()


def _of_libraries():
    libraries = [Path(app.path) for app in apps.get_app_configs() if app.name[:5] != "apps."]
    for library in [Path(django.__file__).parent / "conf", *libraries]:
        english, german = (library / "locale" / code / "LC_MESSAGES" for code in ("en", "de"))
        if (english / "django.po").exists():
            yield (english / "django.po").read_text()
        elif (german / "django.mo").exists():
            # It ships no list of its messages, but a full translation names them all.
            command = [require("msgunfmt"), german / "django.mo"]
            yield subprocess.check_output(command, text=True)


def _messages(template):
    """The context, singular and plural of each entry of a .po file."""
    for entry in template.split("\n\n"):
        lines = ENTRY_LINE.findall(entry + "\n")
        fields = {keyword: literal_eval(f"({strings})") for keyword, strings in lines}
        if fields.get("msgid"):
            yield fields.get("msgctxt"), fields["msgid"], fields.get("msgid_plural")


def _compile(templates, locale_path, domain):
    def wrap(text, ending=""):
        if domain == "django":
            text = TAG_OR_PLACEHOLDER.sub(lambda it: f"⟪{it[1]}⟫" if it[1] else it[0], text)
        return re.sub(r"\S(.*\S)?", lambda it: f"⟦{it[0]}{ending}⟧", text, flags=re.DOTALL)

    header = f"Content-Type: text/plain; charset=UTF-8\nPlural-Forms: {PLURAL_FORMS}\n"
    entries = [{"msgid": "", "msgstr": header}]
    plurals = {}
    for template in templates:
        for context, singular, plural in _messages(template):
            plurals[context, singular] = plurals.get((context, singular)) or plural
    for (context, singular), plural in plurals.items():
        entry = {"msgctxt": context, "msgid": singular, "msgid_plural": plural}
        if plural:
            forms = [wrap(singular), wrap(plural, FEW), wrap(plural)]
            entries.append(entry | {f"msgstr[{index}]": form for index, form in enumerate(forms)})
        else:
            entries.append(entry | {"msgstr": wrap(singular)})
    source = "".join(
        f"{keyword} {json.dumps(text, ensure_ascii=False)}\n"
        for entry in entries
        for keyword, text in entry.items()
        if text is not None
    )
    folder = locale_path / CODE / "LC_MESSAGES"
    folder.mkdir(parents=True)
    command = [require("msgfmt"), "--output-file", folder / f"{domain}.mo", "-"]
    subprocess.run(command, input=source.encode(), check=True)
    return locale_path
