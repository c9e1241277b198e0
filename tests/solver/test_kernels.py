import pkgutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path

from numba.core.dispatcher import Dispatcher

import apps.solver
from apps.engine.decks import shuffled
from apps.engine.games import GAMES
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
