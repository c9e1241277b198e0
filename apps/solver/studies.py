"""A *study* is an array that is slow to work out, and serves every game played on one deal.

The last few stay in memory. Inside `kept_in`, they are also files, which processes share.
"""

import hashlib
import logging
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

KEPT_IN_MEMORY = 2
FILES_KEPT = 32

_folder: ContextVar[Path | None] = ContextVar("folder", default=None)


@contextmanager
def kept_in(folder: Path) -> Iterator[None]:
    """For a deal that will be asked about again. The files give its cards away."""
    token = _folder.set(folder)
    try:
        yield
    finally:
        _folder.reset(token)


def study(work_out: Callable[[AnyPosition], Array]) -> Callable[[AnyPosition], Array]:
    remembered = lru_cache(KEPT_IN_MEMORY)(work_out)

    @wraps(work_out)
    def find(deal: AnyPosition) -> Array:
        folder = _folder.get()
        if folder is None:
            return remembered(deal)
        file = folder / _file_name(work_out.__name__, deal)
        try:
            # Mapped, because a review reads only a few of its pages.
            values = np.asarray(np.load(file, mmap_mode="c"))
            file.touch()
        except (OSError, ValueError, EOFError):
            values = remembered(deal)
            _save(values, file)
        return values

    return find


def _file_name(kind: str, deal: Position) -> str:
    return f"{kind}-{METHOD_VERSION}-{hashlib.sha256(repr(deal).encode()).hexdigest()[:32]}.npy"


def _save(values: Array, file: Path) -> None:
    try:
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with NamedTemporaryFile(dir=file.parent, delete=False) as draft:
            np.save(draft, values)
        Path(draft.name).replace(file)
    except OSError as error:
        logger.warning("A study could not be kept, and will be worked out again: %s", error)
    with suppress(OSError):  # Another process may be doing the same.
        for old in sorted(file.parent.iterdir(), key=lambda f: -f.stat().st_mtime)[FILES_KEPT:]:
            old.unlink()
