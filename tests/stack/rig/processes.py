import os
import signal
import socket
import subprocess
from contextlib import suppress
from pathlib import Path

import httpx

from tests.support.ports import free_port
from tests.support.waiting import eventually

# A first start compiles the solvers, perhaps on a busy machine.
START_SECONDS = 120
_CLIENT = {"trust_env": False, "verify": False, "timeout": 30}


class Process:
    """Leads a process group of its own, so that killing it takes its children and nothing else."""

    def __init__(self, command: list[str], environment: dict[str, str], log: Path) -> None:
        self.command, self.environment, self.log = command, environment, log
        self.start()

    @property
    def pid(self) -> int:
        return self.popen.pid

    @property
    def is_running(self) -> bool:
        return self.popen.poll() is None

    def start(self) -> None:
        with self.log.open("a") as log:
            self.popen = subprocess.Popen(
                self.command,
                env=self.environment,
                cwd=self.log.parent,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    def wait_for_port(self, port: int) -> None:
        def listens() -> bool:
            assert self.is_running, self.log.read_text()
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", port)) == 0

        eventually(listens, START_SECONDS)

    def stop(self) -> None:
        self.popen.terminate()
        self.popen.wait(60)

    def kill(self) -> None:
        if self.popen.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(self.pid, signal.SIGKILL)
            self.popen.wait()


class Web(Process):
    """A `serve` command. The last of each option wins, which moves it to free loopback ports."""

    def __init__(self, command: list[str], environment: dict[str, str], log: Path) -> None:
        self.port, self.metrics_port = free_port(), free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        options = ["--host=127.0.0.1", f"--port={self.port}"]
        options += ["--metrics-host=127.0.0.1", f"--metrics-port={self.metrics_port}"]
        super().__init__([*command, *options], environment, log)

    def get(self, path: str) -> httpx.Response:
        headers = {"X-Forwarded-Proto": "https"}  # Or a site with TLS would redirect.
        return httpx.get(self.url + path, headers=headers, **_CLIENT)

    def health(self) -> dict[str, bool]:
        return dict(self.get("/healthz").json())

    def metric(self, sample: str) -> float:
        address = f"http://127.0.0.1:{self.metrics_port}/metrics"
        lines = httpx.get(address, **_CLIENT).text.splitlines()
        return next((float(line.split()[-1]) for line in lines if line.startswith(sample)), 0)

    def wait(self) -> None:
        eventually(self._answers, START_SECONDS)

    def _answers(self) -> bool:
        assert self.is_running, self.log.read_text()
        try:
            return self.get("/healthz").is_success
        except httpx.TransportError:
            return False
