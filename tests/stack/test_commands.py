"""How `serve`, `worker` and `beat` start and stop, here and as on other systems."""

import os
import signal
import socket
import sys

import psutil
import pytest

from tests.stack.rig.processes import START_SECONDS
from tests.stack.rig.sites import Site
from tests.stack.rig.visitors import Visitor
from tests.support.waiting import eventually

AS_ON = {
    "macOS": "import billiard; billiard.set_start_method('spawn')",
    "Windows": "import apps.operations.system as s; s.sys = type('', (), {'platform': 'win32'})",
}


def program_after(site, preparation):
    """Like the console script, which a spawned child imports again."""
    script = site.folder / "program.py"
    script.write_text(
        f"from config.cli import main\nif __name__ == '__main__':\n    {preparation}; main()\n"
    )
    return [sys.executable, str(script)]


def assert_ends_quietly(process):
    """A terminal sends Ctrl+C to the whole process group."""
    family = psutil.Process(process.pid).children(recursive=True)
    said = process.log.read_text()
    os.killpg(process.pid, signal.SIGINT)
    assert process.popen.wait(60) in (0, 130)
    eventually(lambda: not any(map(is_at_work, family)))
    last_words = process.log.read_text().removeprefix(said)
    assert not [word for word in ("Traceback", "Interrupt", "Error") if word in last_words]


def is_at_work(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.fixture
def site():
    with Site() as site:
        yield site


def test_ctrl_c_ends_serve_while_it_compiles(site):
    cache = site.folder / "numba"
    web = site.serve("web", ["daily-summit", "serve"], NUMBA_CACHE_DIR=str(cache))
    eventually(lambda: any(cache.rglob("*.nbc")), START_SECONDS)
    assert_ends_quietly(web)
    assert "Daily Summit is at" not in web.log.read_text()


def test_serve_raises_its_limit_on_open_files_and_ends_on_ctrl_c(site):
    lower = "import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (256, 1000))"
    web = site.serve("web", [*program_after(site, lower), "serve"])
    web.wait()
    assert psutil.Process(web.pid).rlimit(psutil.RLIMIT_NOFILE) == (1000, 1000)
    visitor = Visitor(web.url)
    with visitor.socket(f"attempts/{visitor.start(game='summit')['id']}/"):
        assert_ends_quietly(web)


@pytest.mark.parametrize("option", ["--port", "--metrics-port"])
def test_a_port_in_use_is_refused_in_one_line(deployed, option):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        done = deployed.run("daily-summit", "serve", "--port=0", f"{option}={port}", check=False)
    assert done.returncode == 1
    [line] = done.stderr.splitlines()
    assert f"port {port}" in line


def test_ctrl_c_ends_the_worker_and_beat(deployed):
    assert_ends_quietly(deployed.worker)
    assert_ends_quietly(deployed.beat)


@pytest.mark.parametrize("system", AS_ON)
def test_the_worker_works_where_it_cannot_fork(deployed, system):
    deployed.worker.kill()
    worker = deployed.spawn(system, [*program_after(deployed, AS_ON[system]), "worker"])
    guest = Visitor(deployed.webs[0].url)
    ended = guest.give_up(guest.start(game="summit"))

    def review():
        assert "Traceback" not in worker.log.read_text()
        return guest.review(ended)

    assert eventually(review, START_SECONDS)["par"] > 0
    children = [" ".join(child.cmdline()) for child in psutil.Process(worker.pid).children()]
    assert sum("spawn_main" in child for child in children) == {"macOS": 2, "Windows": 0}[system]
    assert bool(children) == (system == "macOS")
    assert_ends_quietly(worker)
