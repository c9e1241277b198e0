from io import StringIO

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from apps.challenges import voiding
from apps.leagues import members
from apps.operations import backlog
from apps.play import moderation
from apps.play.models import Attempt
from apps.races.models import Race
from apps.seasons.models import Standing
from apps.standings.models import Board, MonthTotal, PlayerTotal, Result, SiteTally, Tally
from tests.support.contests import attempt_in, ended_season, finished_race
from tests.support.factories import (
    finish,
    make_daily,
    make_special,
    make_user,
    play,
    start_free,
    start_ranked,
)


@pytest.fixture
def won(user):
    """A ranked win, on a site that also has a resignation, a removal, a void and a running game."""
    daily, faulty = make_daily(), make_special()
    finish(start_ranked(make_user("resigner"), daily), 4)
    moderation.remove_result(finish(start_ranked(make_user("cheat"), daily)).pk, "Scouted")
    finish(start_ranked(user, faulty), 4)
    play(start_ranked(make_user("late"), faulty), ["4"])
    voiding.void(faulty.pk, "Faulty")
    play(start_free(user, "sunflower"), ["5-f", "u"])
    return finish(start_ranked(user, daily))


def run(command):
    call_command(command, stdout=(out := StringIO()))
    return out.getvalue()


def derived():
    backlog.work()
    for merge in backlog.MERGES:
        while merge.work():
            pass
    models = apps.get_app_config("standings").get_models()
    tables = [model.objects.values() for model in models]
    rows = [
        {k: v for k, v in row.items() if k not in ("id", "version")} for t in tables for row in t
    ]
    return sorted((row for row in rows if row.get("total") != 0), key=str)


def test_a_healthy_database_passes_and_is_not_written_to(won):
    assert run("audit") == "All 6 attempts agree with their logs.\n"
    with CaptureQueriesContext(connection) as queries:
        run("rebuild")
    assert not [q for q in queries if q["sql"].startswith(("INSERT", "UPDATE", "DELETE"))]


@pytest.mark.parametrize(
    ("model", "change", "report"),
    [
        (Attempt, {"score": 2000}, "its score is 2000, but its log gives 1065"),
        (Attempt, {"move_count": 3}, "its move count is 3"),
        (Attempt, {"ending": "stuck"}, "its ending is stuck, but its log gives won"),
        (Attempt, {"log": "4 d"}, "its ending is won, but its log gives none"),
        (Attempt, {"log": "1 1 1"}, "does not replay"),
        (Attempt, {"seed": "other"}, "not those of its seed"),
        (Attempt, {"removal_reason": "Why"}, "should not be"),
        (Result, {"sort_key": 5000}, "the board shows another result"),
    ],
)
def test_audit_reports_what_differs(won, model, change, report):
    model.objects.filter(pk=won.pk).update(**change)
    with pytest.raises(CommandError, match="1 of 6 attempts differ") as failure:
        call_command("audit", stdout=(out := StringIO()))
    assert failure.value.returncode == 1
    assert f"Attempt {won.pk}" in out.getvalue()
    assert report in out.getvalue()


def test_rebuild_restores_every_derived_table(won):
    healthy = derived()
    Attempt.objects.filter(pk=won.pk).update(score=1, ending="resigned")
    for model in (Board, MonthTotal, PlayerTotal, Result, SiteTally, Tally):
        model.objects.all().delete()
    with pytest.raises(CommandError):
        run("audit")
    run("rebuild")
    assert derived() == healthy
    assert "agree" in run("audit")


def test_both_commands_cover_races_and_seasons(user):
    ended_season(members.create_league(user, "Ridge"), user)
    race = finished_race(user)
    healthy = run("audit")
    assert "All 1 races agree" in healthy
    assert "All 1 seasons agree" in healthy

    Attempt.objects.filter(pk=attempt_in(race, user).pk).update(score=999)
    Race.objects.update(player_count=7)
    Standing.objects.update(points=9)
    with pytest.raises(CommandError, match=r"1 of 2 attempts .* 1 of 1 races .* 1 of 1 seasons"):
        run("audit")

    run("rebuild")
    assert run("audit") == healthy
