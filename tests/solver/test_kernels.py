import os
import pkgutil
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path

import pytest
from numba.core.dispatcher import Dispatcher

import apps.solver
from apps.engine.decks import shuffled
from apps.engine.games import GAMES
from apps.solver import cache
from apps.solver.appraisal import appraise
from apps.solver.hint import hint
from apps.solver.solve import solve, warm_up
from tests.solver.positions import dealt


def kernels():
    found = pkgutil.walk_packages(apps.solver.__path__, "apps.solver.")
    values = (value for module in found for value in vars(import_module(module.name)).values())
    return {value for value in values if isinstance(value, Dispatcher)}


def test_every_kernel_is_cached_and_releases_the_gil():
    assert len(kernels()) >= 10
    for kernel in kernels():
        assert kernel.targetoptions["nogil"], kernel
        assert kernel.stats.cache_path, kernel


def test_no_kernel_is_compiled_for_a_second_signature():
    warm_up()
    for game in GAMES:
        appraise(game, shuffled(game, "kernels"))
        hint(dealt(game, "kernels"))
    assert [kernel for kernel in kernels() if len(kernel.signatures) > 1] == []


def test_threads_get_the_same_answers():
    positions = [dealt(game, f"open-{seed}") for seed in range(4) for game in GAMES]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(solve, positions)) == list(map(solve, positions))


def test_the_package_and_its_result_type_load_without_numba():
    code = "import sys, apps.solver.solution; sys.exit('numba' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[2])


PROBE = """
from apps.engine.position import COLUMNS
from apps.solver.kernels import kernel, next_random

@kernel
def probe(state):
    return next_random(state) * COLUMNS
"""


@pytest.fixture
def copied(tmp_path):
    """The engine and the solver, somewhere that they can be edited."""
    apps = tmp_path / "apps"
    for package in ("engine", "solver"):
        ignore = shutil.ignore_patterns("__pycache__")
        shutil.copytree(cache.APPS / package, apps / package, ignore=ignore)
    (apps / "__init__.py").touch()
    return apps


def edit(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


@pytest.mark.parametrize("chosen", ["", "chosen"])
def test_the_cache_lasts_until_a_file_that_a_kernel_uses_changes(copied, chosen):
    (copied / "solver/probe.py").write_text(PROBE)

    def result_and_cache_hits():
        code = "from apps.solver.probe import probe; print(probe(1), len(probe.stats.cache_hits))"
        environment = os.environ | {"NUMBA_CACHE_DIR": chosen}
        command = [sys.executable, "-B", "-c", code]
        printed = subprocess.check_output(command, cwd=copied.parent, env=environment)
        return tuple(map(int, printed.split()))

    assert result_and_cache_hits() == (48_271 * 7, 0)
    assert result_and_cache_hits() == (48_271 * 7, 1)
    edit(copied / "solver/kernels.py", "48_271", "16_807")
    assert result_and_cache_hits() == (16_807 * 7, 0)
    edit(copied / "engine/position.py", "COLUMNS = 7", "COLUMNS = 8")
    assert result_and_cache_hits() == (16_807 * 8, 0)
    roots = {file.relative_to(copied.parent).parts[0] for file in copied.parent.rglob("*.nbc")}
    assert roots == {chosen or "apps"}


def test_only_the_caches_last_used_are_kept(copied, tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "APPS", copied)
    unrelated = tmp_path / "chosen" / "another-program"
    unrelated.mkdir(parents=True)

    def use(version):
        for folder in unrelated.parent.glob("*/*"):
            os.utime(folder, (0, folder.stat().st_mtime - 60))
        (copied / "solver/summit/version.py").write_text(str(version))
        folder = cache.cache_folder(str(unrelated.parent))
        (folder / "kernel.nbc").touch()
        return folder

    used = [use(version) for version in (1, 2, 3, 1, 4, 5)]
    assert set(used[0].parent.iterdir()) == set(used[-3:])
    assert unrelated.exists()


def test_a_folder_that_cannot_be_written_is_passed_over(copied, tmp_path, monkeypatch):
    blocked = copied / "solver/__pycache__"
    blocked.touch()  # A file in the way stops root too.
    monkeypatch.setattr(cache, "APPS", copied)
    monkeypatch.setattr(cache, "user_cache_path", lambda: tmp_path / "user")
    assert cache.cache_folder(str(blocked)).is_relative_to(tmp_path / "user")
    monkeypatch.setattr(cache, "user_cache_path", lambda: blocked)
    assert cache.cache_folder("") is None
