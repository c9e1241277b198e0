"""`rediss://` checks the server's certificate, for the broker as for the cache."""

import pytest

from tests.stack.rig.sites import Site
from tests.support.ports import free_port
from tests.support.programs import require

REACH = """
from celery import current_app
from django.core.cache import caches
print("cache", caches["default"].reaches_redis())
current_app.connection().connect()
print("broker", True)
"""


@pytest.fixture(scope="module")
def site():
    with Site() as site:
        site.port = free_port()
        site.run(
            *(require("openssl"), "req", "-x509", "-newkey", "rsa:2048", "-nodes"),
            *("-subj", "/CN=127.0.0.1", "-addext", "subjectAltName=IP:127.0.0.1"),
            *("-keyout", "key.pem", "-out", "cert.pem"),
        )
        options = f"--bind 127.0.0.1 --port 0 --tls-port {site.port} --tls-auth-clients no"
        files = "--tls-cert-file cert.pem --tls-key-file key.pem"
        server = site.spawn("redis", [require("redis-server"), *options.split(), *files.split()])
        server.wait_for_port(site.port)
        yield site


def reach(site, query):
    url = f"rediss://127.0.0.1:{site.port}/0{query}"
    return site.run("daily-summit", "shell", "-v0", "-c", REACH, check=False, REDIS_URL=url)


def test_an_unknown_certificate_is_refused(site):
    done = reach(site, "")
    assert done.stdout == "cache False\n"
    assert "CERTIFICATE_VERIFY_FAILED" in done.stderr.splitlines()[-1]


def test_the_operator_can_name_their_own_authority(site):
    assert (
        reach(site, f"?ssl_ca_certs={site.folder}/cert.pem").stdout == "cache True\nbroker True\n"
    )
