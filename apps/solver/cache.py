"""Where compiled kernels are kept.

A kernel's machine code holds the functions and constants that it uses, but Numba notices a change
only in the kernel's own file. So each version of the sources gets a folder of its own.
"""

import hashlib
import shutil
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

from platformdirs import user_cache_path

APPS = Path(__file__).resolve().parents[1]
# More than one, so that two releases side by side do not keep clearing each other's.
FOLDERS_KEPT = 3


def cache_folder(chosen: str) -> Path | None:
    """Under the first of these that can be written: `chosen`, the package, the user's cache."""
    roots = [APPS / "solver" / "__pycache__", user_cache_path()]
    for root in [Path(chosen), *roots] if chosen else roots:
        folder = root.absolute() / "daily-summit-kernels" / _fingerprint()
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            TemporaryFile(dir=folder).close()
            _clear_old(beside=folder)
            return folder
    return None


def _fingerprint() -> str:
    """Paths count too, since Numba stores a separate copy for each place of installation."""
    digest = hashlib.sha256()
    for package in ("engine", "solver"):
        for source in sorted((APPS / package).rglob("*.py")):
            digest.update(bytes(source) + source.read_bytes())
    return digest.hexdigest()[:12]


def _clear_old(*, beside: Path) -> None:
    with suppress(OSError):  # Another process may be doing the same.
        beside.touch()
        others = sorted(set(beside.parent.iterdir()) - {beside}, key=lambda f: -f.stat().st_mtime)
        for folder in others[FOLDERS_KEPT - 1 :]:
            shutil.rmtree(folder, ignore_errors=True)
