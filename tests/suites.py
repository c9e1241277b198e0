"""Divides the tests between `make test` and `make drills`. See docs/testing.md."""

from pathlib import Path

import pytest

HERE = Path(__file__).parent
# Every test in these folders, or with this fixture, is a drill. Any other drill has the marker.
DRILL_FOLDERS = {HERE / "browser", HERE / "stack"}
NEEDS_GETTEXT = "pseudo_language"
# What these check does not depend on the suite's database.
ON_SQLITE_ONLY = DRILL_FOLDERS | {HERE / "engine", HERE / "solver", HERE / "translation"}


def pytest_addoption(parser):
    parser.addoption(
        "--suite",
        choices=["tests", "drills", "database"],
        help="what to run when no file or folder is named",
    )


def chosen_suite(config):
    names_files = config.args_source == pytest.Config.ArgsSource.ARGS
    return None if names_files else config.getoption("suite")


def pytest_ignore_collect(collection_path, config):
    left_out = {"tests": DRILL_FOLDERS, "database": ON_SQLITE_ONLY}.get(chosen_suite(config), ())
    return collection_path in left_out or None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if DRILL_FOLDERS.intersection(item.path.parents) or NEEDS_GETTEXT in item.fixturenames:
            item.add_marker(pytest.mark.drill)
    if (suite := chosen_suite(config)) in ("tests", "drills"):
        config.hook.pytest_deselected(items=[item for item in items if suite_of(item) != suite])
        items[:] = [item for item in items if suite_of(item) == suite]


def suite_of(item):
    return "drills" if item.get_closest_marker("drill") else "tests"
