"""A *study* is an array that is slow to work out, and serves every game played on one deal.

The last few stay in memory. Inside `kept_in`, they are also files, which processes share.
"""

import hashlib
import logging
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import lru_cache, wraps
from pathlib import Path
from tempfile import NamedTemporaryFile

import numpy as np

from apps.engine.position import Position
from apps.solver.coaching import METHOD_VERSION
from apps.solver.kernels import Array
from apps.solver.lines import AnyPosition

logger = logging.getLogger(__name__)

MOST_BYTES_IN_FILES = 256_000_000

WorkOut = Callable[[AnyPosition], Array]

_folder: ContextVar[Path | None] = ContextVar("folder", default=None)


@contextmanager
def kept_in(folder: Path) -> Iterator[None]:
    """For a deal that will be asked about again. The files give its cards away."""
    token = _folder.set(folder)
    try:
        yield
    finally:
        _folder.reset(token)


def study(*, kept_in_memory: int) -> Callable[[WorkOut[AnyPosition]], WorkOut[AnyPosition]]:
    def decorate(work_out: WorkOut[AnyPosition]) -> WorkOut[AnyPosition]:
        remembered = lru_cache(kept_in_memory)(work_out)

        @wraps(work_out)
        def find(position: AnyPosition) -> Array:
            folder = _folder.get()
            if folder is None:
                return remembered(position)
            file = folder / _file_name(work_out.__name__, position)
            try:
                # Mapped, because a review reads only a few of its pages.
                values = np.asarray(np.load(file, mmap_mode="c"))
                os.utime(file)
            except (OSError, ValueError, EOFError):
                values = remembered(position)
                _save(values, file)
            return values

        return find

    return decorate


def _file_name(kind: str, position: Position) -> str:
    digest = hashlib.sha256(repr(position).encode()).hexdigest()[:32]
    return f"{kind.strip('_')}-{METHOD_VERSION}-{digest}.npy"


def _save(values: Array, file: Path) -> None:
    try:
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with NamedTemporaryFile(dir=file.parent, delete=False) as draft:
            np.save(draft, values)
        Path(draft.name).replace(file)
    except OSError as error:
        logger.warning("A study could not be kept, and will be worked out again: %s", error)
    with suppress(OSError):  # Another process may be doing the same.
        _drop_least_used(file.parent)


def _drop_least_used(folder: Path) -> None:
    size = 0
    for file in sorted(folder.iterdir(), key=lambda file: -file.stat().st_mtime):
        size += file.stat().st_size
        if size > MOST_BYTES_IN_FILES:
            file.unlink()
