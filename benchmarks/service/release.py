"""Release 1's code, out of this repository's history. It runs in the same virtualenv."""

import atexit
import shutil
import subprocess
from functools import cache
from tempfile import mkdtemp
from typing import Any

from tests.stack.rig.sites import ROOT

COMMIT = "6284351"


@cache
def release_1() -> dict[str, Any]:
    """The variables that make a site, or one command, run that release."""
    folder = mkdtemp(prefix="daily-summit-release-")
    atexit.register(shutil.rmtree, folder)
    archive = subprocess.check_output(["git", "archive", COMMIT, "apps", "config"], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    return {"PYTHONPATH": folder}
