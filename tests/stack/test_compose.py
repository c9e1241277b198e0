"""Docker does not run in the tests, so the file is checked by Compose's own parser."""

import json
import re
import subprocess

import pytest

from tests.stack.rig.sites import ROOT, SERVICES
from tests.support.programs import require

SECRETS = {"POSTGRES_PASSWORD": "p@ss/word", "DAILY_SUMMIT_SECRET_KEY": "k" * 50}


def compose_config(tmp_path, variables):
    (tmp_path / ".env").write_text(
        "".join(f"{name}={value}\n" for name, value in variables.items())
    )
    command = [
        require("docker-compose"),
        "--env-file",
        tmp_path / ".env",
        "config",
        "--format=json",
    ]
    return subprocess.run(
        command, cwd=ROOT, env={"HOME": str(tmp_path)}, capture_output=True, text=True
    )


def test_compose_reads_the_commands_that_the_tests_run(tmp_path):
    services = json.loads(compose_config(tmp_path, SECRETS).stdout)["services"]
    for name in ("migrate", "web", "web-2", "worker", "beat"):
        assert services[name]["command"] == SERVICES[name]["command"]
    assert [name for name in services if "healthcheck" not in services[name]] == ["migrate"]
    published = [port for service in services.values() for port in service.get("ports", [])]
    assert {(port["host_ip"], port["target"]) for port in published} == {("127.0.0.1", 8000)}


@pytest.mark.parametrize("missing", SECRETS)
def test_no_secret_has_a_default(tmp_path, missing):
    done = compose_config(tmp_path, SECRETS | {missing: ""})
    assert done.returncode
    assert f"Put {missing} in .env" in done.stderr


def test_every_setting_is_documented_and_reaches_the_containers():
    source = (ROOT / "config" / "settings.py").read_text()
    settings = set(re.findall(r'environment\.\w+\(\s*"([A-Z_]+)"', source))
    documented = re.findall(r"^\| `([A-Z_]+)` \|", (ROOT / "docs/operating.md").read_text(), re.M)
    assert settings <= set(documented)
    not_passed = settings - SERVICES["web"]["environment"].keys()
    assert not_passed == {"DAILY_SUMMIT_DATA_DIR", "DAILY_SUMMIT_DEBUG"}
