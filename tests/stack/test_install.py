"""Installs the product outside the checkout, as a user would, and runs it with no Node at hand.

To be quick, each install links to dependencies that are already here. It gets only those that its
own metadata asks for, directly or not, so one that is imported but not declared is still missed.
"""

import re
import subprocess
import sys
import sysconfig
import venv
from contextlib import ExitStack
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from tests.stack.rig.sites import ROOT, Site
from tests.stack.rig.visitors import Visitor
from tests.support.programs import require

PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check", "--quiet"]
OFFLINE = ["--no-deps", "--no-index", "--no-build-isolation"]


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True)
    assert not done.returncode, done.stderr


def needed_by(distribution, extras=(), seen=None):
    seen = set() if seen is None else seen
    for wanted in map(Requirement, distribution.requires or ()):
        marker, key = wanted.marker, (wanted.name, frozenset(wanted.extras))
        applies = not marker or any(marker.evaluate({"extra": extra}) for extra in ("", *extras))
        if applies and key not in seen:
            seen.add(key)
            dependency = metadata.distribution(wanted.name)
            assert wanted.specifier.contains(dependency.version, prereleases=True), wanted
            yield dependency
            yield from needed_by(dependency, wanted.extras, seen)


def install(source, folder):
    """Returns the new environment's site-packages."""
    venv.create(folder, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": str(folder)}))
    # The two steps of `pip install SOURCE`, apart, so that this environment's hatchling builds.
    wheels = folder / "wheels"
    run(*PIP, "wheel", *OFFLINE, "--wheel-dir", wheels, source)
    run(*PIP, "--python", folder / "bin/python", "install", *OFFLINE, *wheels.glob("*.whl"))
    [installed] = metadata.distributions(name="daily-summit", path=[str(packages)])
    for dependency in needed_by(installed):
        for top in {file.parts[0] for file in dependency.files} - {"..", "__pycache__"}:
            if not (packages / top).exists():
                (packages / top).symlink_to(dependency.locate_file(top))
    return packages


def files_in(folder):
    files = (path for top in ("apps", "config") for path in (folder / top).rglob("*"))
    return {
        str(path.relative_to(folder))
        for path in files
        if path.is_file() and "__pycache__" not in path.parts
    }


@pytest.fixture(scope="module")
def installs():
    """Both start together, since each has the solvers to compile."""
    require("git")
    with ExitStack() as stack:
        sites = {}
        for way, source in {"wheel": ROOT, "git": f"git+{ROOT.as_uri()}"}.items():
            site = sites[way] = stack.enter_context(Site())
            site.packages = install(source, site.folder / "venv")
            site.environment["PATH"] = str(site.folder / "venv/bin")
            site.webs = [site.serve("web", ["daily-summit", "serve"])]
        yield sites


@pytest.fixture(params=["wheel", "git"])
def site(installs, request):
    installs[request.param].webs[0].wait()
    return installs[request.param]


def test_the_wheel_leaves_no_file_out(installs):
    assert files_in(installs["wheel"].packages) == files_in(ROOT)


def test_an_install_serves_pages_assets_and_moves(site):
    assert "createsuperuser" in site.logs()
    visitor = Visitor(site.webs[0].url).sign_up("first")
    page = visitor.get("/daily/summit/").raise_for_status().text
    assets = set(re.findall(r'"(/static/[^"#?]+)', page))
    assert {Path(asset).suffix for asset in assets} >= {".js", ".css"}
    static = site.packages / "apps/pages/static"
    assets |= {f"/static/{file.relative_to(static)}" for file in static.rglob("*.*")}
    for path in [*assets, "/", "/api/docs/", "/static/admin/css/base.css"]:
        assert visitor.get(path).raise_for_status().content
    assert visitor.move(visitor.start(game="summit"))["seq"] == 1


def test_a_second_server_on_one_data_folder_is_refused(installs):
    site = installs["wheel"]
    site.webs[0].wait()
    second = site.run("daily-summit", "serve", "--port=0", check=False)
    assert second.returncode
    assert "A server is already using" in second.stderr
    assert site.webs[0].get("/healthz").is_success
