import os
import shutil
from pathlib import Path

import pytest


def require(program, package=None):
    """The path of a program. If it is missing, the test skips and says what to install."""
    # Debian keeps PostgreSQL's and nginx's programs off a user's PATH.
    folders = [*sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True), Path("/usr/sbin")]
    found = shutil.which(program, path=os.pathsep.join([*map(str, folders), os.environ["PATH"]]))
    if not found:
        pytest.skip(f"{program} is missing. Install {package or program}.")
    return found
