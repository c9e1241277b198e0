"""Schemathesis, seeded, against the real server: no 500, and no reply outside the schema."""

from datetime import timedelta
from io import StringIO

import pytest
import schemathesis
from django.core.management import call_command
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from apps.accounts.players import Player
from apps.challenges import vetting
from apps.core import clock, limits
from apps.leagues import members
from apps.play import starts
from apps.races import hosting, joining
from apps.reviews import tasks
from apps.reviews.models import Analysis
from tests.seasons.steps import make_season
from tests.support.coaching import give_coach
from tests.support.factories import (
    finish,
    make_daily,
    make_special,
    make_user,
    start_free,
    start_ranked,
)
from tests.support.pool import fill_pool
from tests.support.vectors import WINS

CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]


def test_the_schema_is_valid_and_describes_every_route():
    call_command("spectacular", "--validate", "--fail-on-warn", stdout=StringIO())


def races_in_each_stage(host):
    for game in WINS:
        fill_pool(game, 15)
    rival = make_user("ben")
    lobby, running, finished = races = [
        hosting.create_race(host, "summit", minutes=minutes, listed=True, bots=["hard"])
        for minutes in (5, 30, 1)
    ]
    joining.join(rival, lobby.pk)
    with clock.pretend(clock.now() - timedelta(minutes=2)):
        hosting.start(host, running.pk)
        hosting.start(host, finished.pk)
    hosting.rematch(host, finished.pk)
    return races


@pytest.fixture
def real_ids(site, caller):
    """Random ids would only ever meet a 404."""
    user, challenges, attempts = caller.user, [], []
    for game in WINS:
        with clock.pretend(clock.now() - timedelta(days=2)):
            challenges += [sealed := make_special(game)]
            attempts += [finish(start_ranked(user, sealed), 30)]
        vetting.appraise_challenge(sealed.pk)
        challenges += [daily := make_daily(game)]
        attempts += [finish(start_ranked(user, daily)), start_free(user, game)]
        attempts += [practice := starts.practise_seed(Player(user.pk), game, "a")]
        caller.call(f"attempts/{practice.pk}/hint/")
        caller.call(f"attempts/{attempts[-4].pk}/review/")
    for analysis in Analysis.objects.all():
        tasks.analyse(analysis.pk)
    attempts += [give_coach(finish(start_ranked(user, make_special()), 1), {0: 50})]
    league = members.create_league(user, "Ridge")
    return {
        "challenges": challenges,
        "attempts": attempts,
        "league": league,
        "races": races_in_each_stage(user),
        "seasons": [make_season(league)],
    }


def test_every_reply_fits_the_schema(site, caller, real_ids, monkeypatch):
    monkeypatch.setattr(limits, "REPLAYS", limits.REPLAYS_BY_ADDRESS)
    monkeypatch.setattr(limits, "RACE_CHANGES", limits.MOVES)
    caller.get("/")
    cookies = {name: cookie.value for name, cookie in caller.cookies.items()}
    credentials = {"cookies": cookies, "headers": {"X-CSRFToken": cookies["csrftoken"]}}
    schema = schemathesis.openapi.from_url(f"{site.url}/api/schema/")
    operations = [result.ok() for result in schema.get_all_operations()]
    succeeded = set()

    def check(case, subject=None):
        if subject:
            real = {"id": str(subject.pk), "league_id": str(real_ids["league"].pk), "name": "ada"}
            real["game"] = "summit"
            case.path_parameters = {name: real[name] for name in case.path_parameters or ()}
        if case.call_and_validate(checks=CHECKS, **credentials).status_code < 300:
            succeeded.add(case.operation.label)

    # These go last, so that the others meet attempts that are still running, and a lobby.
    last = {"start": 1, "leave": 2, "resign": 2}
    for operation in sorted(operations, key=lambda each: last.get(each.path.split("/")[-2], 0)):
        kinds = (kind for kind in ("attempts", "races", "seasons") if kind in operation.path)
        subjects = real_ids[next(kinds, "challenges")]
        has_input = operation.body or operation.path_parameters
        modes = GenerationMode if has_input else [GenerationMode.POSITIVE]
        cases = st.one_of(operation.as_strategy(generation_mode=mode) for mode in modes)

        @given(cases, st.sampled_from([*subjects, None]))
        @settings(
            max_examples=30,
            derandomize=True,
            deadline=None,
            suppress_health_check=list(HealthCheck),
        )
        def fuzz(case, subject):
            check(case, subject)

        fields = {"game": "summit", "seed": "a", "seq": 0, "moves": ["d"], "at": 0, "move": "d"}
        body = {"body": fields | {"player": "ben"}} if operation.body else {}
        for subject in subjects:
            check(
                operation.Case(
                    path_parameters={p.name: "" for p in operation.path_parameters}, **body
                ),
                subject,
            )
        fuzz()

    assert succeeded == {operation.label for operation in operations}
