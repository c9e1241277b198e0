"""The benchmarks are not run with the tests, so nothing else would notice this one break."""

import httpx

from benchmarks.service.moves import start_stock_site
from tests.stack.rig.sites import Site


def test_the_stock_site_that_moves_are_compared_with_starts():
    with Site() as site:
        _, port = start_stock_site(site)
        path = "/api/v1/attempts/00000000-0000-0000-0000-000000000000/moves/"
        assert httpx.get(f"http://127.0.0.1:{port}{path}", trust_env=False).status_code == 405
