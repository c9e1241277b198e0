"""A real OpenID Connect provider, in a process of its own on loopback.

    with Provider() as provider:
        settings.OIDC = provider.setting(site.url)    # For the `site` fixture.
        Site(**provider.variables())                  # For a site of tests/stack/rig.
        provider.add("ana", preferred_username="Ana")
        ...
        sign_in_at_provider(page, "ana")

Its page is on `localhost` and its issuer on 127.0.0.1, so they are different origins.
"""

import os
import re
import signal
import sys
from datetime import timedelta
from pathlib import Path
from unittest.mock import patch

import requests

from config import oidc
from tests.support.servers import Server

NAME = "Acme ID"
SECRET = "hunter2-secret"
GIVEN = {"URL": "https://id.example.org", "CLIENT_ID": "cards", "CLIENT_SECRET": SECRET}


def read_setting(**variables):
    """For a provider that is never called. Takes variables without their prefix."""
    prefixed = {oidc.PREFIX + name: value for name, value in (GIVEN | variables).items()}
    with patch.dict(os.environ, prefixed):
        return oidc.provider()


class Provider(Server):
    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def stop(self, how=signal.SIGTERM):
        """Python ignores SIGINT if the tests were started in the background."""
        super().stop(how)

    def command(self):
        root = str(Path(__file__).parents[2])
        run = f"import sys; sys.path.append({root!r}); from {__name__} import serve; serve"
        return [sys.executable, "-c", f"{run}({self.port})"]

    def answers(self):
        try:
            return requests.get(self.url + oidc.DISCOVERY, timeout=60).ok
        except requests.ConnectionError:
            return False

    def add(self, subject, **claims):
        requests.put(f"{self.url}/users/{subject}", json=claims, timeout=60).raise_for_status()

    def variables(self, site_url=None, **more):
        """Given the site's address, the provider checks the secret and the redirect address."""
        client = {"client_id": "cards", "client_secret": "any-secret"}
        if site_url:
            wish = {"redirect_uris": [f"{site_url}/accounts/oidc/callback/"]}
            client = requests.post(f"{self.url}/oauth2/clients", json=wish, timeout=60).json()
        values = {
            "URL": self.url,
            "CLIENT_ID": client["client_id"],
            "CLIENT_SECRET": client["client_secret"],
            "NAME": NAME,
        }
        return {oidc.PREFIX + name: value for name, value in (values | more).items()}

    def setting(self, site_url=None, **more):
        with patch.dict(os.environ, self.variables(site_url, **more)):
            return oidc.provider()


def sign_in_at_provider(page, subject):
    """On the provider's own page, in a browser."""
    page.get_by_placeholder("sub").fill(subject)
    page.get_by_role("button", name="Authorize").click()


def serve(port):
    os.environ["AUTHLIB_INSECURE_TRANSPORT"] = "1"
    import oidc_provider_mock
    from werkzeug.serving import run_simple

    # A site under test may have its clock years ahead.
    app = oidc_provider_mock.app(require_nonce=True, access_token_max_age=timedelta(days=36_500))

    @app.after_request
    def adjust(response):
        text = response.get_data(as_text=True)
        # Its pages would fetch a style sheet from the internet, and an icon that it lacks.
        text = re.sub(r"<link\b[^>]*>", '<link rel="icon" href="data:,">', text)
        page = f":{port}/oauth2/authorize"
        response.set_data(text.replace(f"127.0.0.1{page}", f"localhost{page}"))
        return response

    run_simple("127.0.0.1", port, app, threaded=True)
