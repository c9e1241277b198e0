"""The product as a user gets it: a wheel and its declared dependencies, and nothing else."""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).parents[3]


def pip(*arguments: str | Path) -> None:
    command = [sys.executable, "-m", "pip", "--disable-pip-version-check", "--quiet", *arguments]
    # Or pip would count what it finds there as installed.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert not done.returncode, done.stderr


def clean_install(folder: Path) -> Path:
    """Installs as the Dockerfile does, in a new virtualenv. Returns its `bin`, for a site's PATH.

    TEST_CONSTRAINTS names a file of versions to use in place of the lock.
    """
    venv.create(folder, symlinks=True)
    constraints = os.environ.get("TEST_CONSTRAINTS", ROOT / "requirements.txt")
    pip("--python", folder / "bin/python", "install", "--constraint", constraints, ROOT)
    return folder / "bin"
