"""Loopback ports that stay free while a server starts, or is stopped and started again.

They lie below the range that the system hands to clients, in a block that this process reserves.
"""

import atexit
import socket
from collections.abc import Iterator
from functools import cache
from itertools import cycle, islice

BLOCK = 200
BLOCK_STARTS = range(20_000, 32_000, BLOCK)


def free_port() -> int:
    for port in islice(_own_ports(), BLOCK):
        if probe := _bind(port):
            probe.close()
            return port
    raise OSError("Every port of this process's block is in use.")


@cache
def _own_ports() -> Iterator[int]:
    for start in BLOCK_STARTS:
        # Holding the first port keeps other test processes out of the block.
        if holder := _bind(start):
            atexit.register(holder.close)
            return cycle(range(start + 1, start + BLOCK))
    raise OSError("Every block of ports is in use.")


def _bind(port: int) -> socket.socket | None:
    bound = socket.socket()
    try:
        bound.bind(("127.0.0.1", port))
    except OSError:
        bound.close()
        return None
    return bound
