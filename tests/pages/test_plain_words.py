"""Players meet no term of the trade unexplained, and no time outside their own zone."""

import ast
import re
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import pytest
from django.template import Context, Template

from apps.challenges.voiding import void
from apps.leagues import members
from apps.pages.templatetags.dates import IN_READERS_ZONE
from tests.pages.histories import give_history, past_dailies
from tests.pages.paths import pages
from tests.pages.reading import words_of
from tests.support.contests import ended_season, finished_race, lobby
from tests.support.factories import finish, make_daily, make_special, make_user, start_ranked

ROOT = Path(__file__).parents[2]
JARGON = re.compile(r"\b(commitments?|(un)?seal\w*|seeds?|void\w*|par|fair score)\b", re.I)
# They define the terms, or are shown only beside the definitions.
EXPLAINING = ("fairness", "api_docs")
PROOF_LABELS = {"Commitment", "Seed"}
# Their messages are for organisers, and for those who use the commands.
FOR_STAFF = ("staff", "operations", "challenges", "engine")
STRING = r"""(?:"((?:[^"\\]|\\.)*)"|'([^']*)')"""


def messages_in(path):
    source = path.read_text()
    if path.suffix == ".ts":
        calls = re.findall(r"gettext\(((?:\s*\"(?:[^\"\\]|\\.)*\",?)+)", source)
        return [re.sub(r"%\(\w+\)s", "", call) for call in calls]
    short = ["".join(found) for found in re.findall(rf"(?:translate |_\(){STRING}", source)]
    long = re.findall(r"{% blocktranslate.*?%}(.*?){% endblocktranslate", source, re.S)
    if "fairness/terms.html" in source:
        short = [text for text in short if text not in PROOF_LABELS]
    return short + [re.sub(r"{{.*?}}", "", text) for text in long]


def test_no_template_or_script_for_players_has_jargon():
    templates = [
        path
        for app in ("pages", "games")
        for path in (ROOT / "apps" / app / "templates").rglob("*.html")
        if path.parent.name not in EXPLAINING
    ]
    folders = {"node_modules", "tests"}
    scripts = [
        path
        for folder in (ROOT / "frontend").iterdir()
        if folder.name not in folders
        for path in (folder.rglob("*.ts") if folder.is_dir() else [folder])
        if path.suffix == ".ts"
    ]
    messages = [(path.name, text) for path in templates + scripts for text in messages_in(path)]
    assert len(messages) > 500
    assert [(name, text) for name, text in messages if JARGON.search(text)] == []


def test_no_refusal_or_label_for_players_has_jargon():
    calls = [
        node
        for path in (ROOT / "apps").rglob("*.py")
        if path.relative_to(ROOT / "apps").parts[0] not in FOR_STAFF
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.Call) and re.search(r"^_$|gettext", getattr(node.func, "id", ""))
    ]
    texts = {arg.value for call in calls for arg in call.args if isinstance(arg, ast.Constant)}
    assert len(texts) > 200
    # Only the admin shows that ending by its label.
    assert {text for text in texts if JARGON.search(str(text))} == {"Challenge voided"}


@pytest.fixture
def shown(caller, user, time_machine):
    """The HTML of each page, with deals that are open, closing, over and cancelled."""
    rival = make_user("bo")
    league = members.create_league(user, "Ridge")
    season, race = ended_season(league, user), finished_race(user, rival)
    past = past_dailies(2)
    give_history(user, past, free=2)
    closing, cancelled = make_daily(), make_daily("sunflower")
    attempts = [finish(start_ranked(user, closing)), start_ranked(user, cancelled)]
    void(cancelled.pk, "Leaked.")
    time_machine.move_to(closing.closes_at + timedelta(minutes=10))
    today, special = make_daily(), make_special()
    lobby(user, starts_at=today.closes_at, listed=True)
    challenges = [past[0], closing, cancelled, today, special]
    paths = [
        *pages(league, *challenges),
        *(f"/challenges/{challenge.pk}/play/" for challenge in challenges),
        *(f"/attempts/{attempt.pk}/review/" for attempt in attempts),
        *(f"/leagues/{league.pk}/seasons/{season.pk}/", f"/races/{race.pk}/"),
    ]
    replies = {path: caller.get(path, follow=True) for path in paths}
    assert {reply.status_code for reply in replies.values()} == {200}
    return {path: without("script", reply.text) for path, reply in replies.items()}


def without(tag, html, having=""):
    def kept(found):
        return "" if having in found[0] else found[0]

    return re.sub(rf"<{tag}\b.*?</{tag}>", kept, html, flags=re.S)


def test_pages_define_the_terms_that_they_show_and_leave_times_to_the_reader(shown):
    for path, html in shown.items():
        outside_times = words_of(without("time", html))
        assert "UTC" not in outside_times or path == "/races/new/", path
        assert not re.search(r'="[^"]*<time|<title>[^<]*<time|&lt;time', html), path
        if path != "/fairness/":
            assert not JARGON.search(words_of(without("details", html, having="<dfn>"))), path
    defined = re.findall("<dfn>(.*?)</dfn>", shown["/fairness/"])
    assert defined == ["commitment", "sealed", "seed"]


def written(when, name):
    template = Template("{% load dates %}{{ when|date_as:name }}")
    return template.render(Context({"when": when, "name": name}))


def test_a_moment_names_the_sites_zone_until_the_script_runs_and_a_day_is_only_text(settings):
    settings.TIME_ZONE = "Europe/Berlin"
    assert written(datetime(2027, 3, 28, 22, tzinfo=UTC), "short_day_and_time") == (
        '<time datetime="2027-03-28T22:00:00Z" data-as="short_day_and_time">'
        "29 Mar, 00:00 CEST</time>"
    )
    assert written(date(2027, 3, 28), "short_day") == "28 Mar 2027"


def test_the_script_knows_each_format_that_is_left_to_it():
    formats = (ROOT / "frontend/lib/moments.ts").read_text().split("export const FORMATS")[1]
    assert set(re.findall(r"^  (\w+):", formats, re.M)) == IN_READERS_ZONE
