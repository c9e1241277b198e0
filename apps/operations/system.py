"""What the commands must do differently on Linux, macOS and Windows."""

import shlex
import socket
import subprocess
import sys
from contextlib import suppress

MOST_OPEN_FILES = 2**20


def bind(host: str, port: int) -> socket.socket:
    """Raises OSError if the port is in use, though not if a server has only just left it."""
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
    if sys.platform == "win32":
        # There, SO_REUSEADDR would take a port that another server is listening on.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
    else:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((host, port))
    except BaseException:
        listener.close()
        raise
    return listener


def allow_many_sockets() -> None:
    """A process may start with room for only 1,024 open files, or 256 on macOS."""
    if sys.platform != "win32":
        import resource

        allowed, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
        # macOS reports no hard limit, yet refuses anything above one of its own.
        wanted = min(hard_limit, MOST_OPEN_FILES)
        while wanted > allowed:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard_limit))
                return
            wanted //= 2


def command_line(words: list[str]) -> str:
    """Quoted so that it can be pasted into this system's shell."""
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def worker_pool() -> str:
    """Celery's processes do not work on Windows. Threads do, as the solvers release the GIL."""
    return "threads" if sys.platform == "win32" else "prefork"
