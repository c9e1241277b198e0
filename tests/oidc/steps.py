from urllib.parse import urlencode

import requests

from tests.support.clients import Caller

NAME_PAGE = "/accounts/oidc/name/"


def answer(address, **form):
    """Fills in the provider's page. Returns the address to which it sends the browser back."""
    return requests.post(address, form, allow_redirects=False, timeout=60).headers["Location"]


def set_off(client, next_url="/boards/"):
    return client.get(f"/accounts/oidc/login/?{urlencode({'next': next_url})}").url


def arrive(client, subject, next_url="/boards/"):
    return client.get(answer(set_off(client, next_url), sub=subject))


def join(subject, name, client=None):
    client = client or Caller()
    assert arrive(client, subject).url == NAME_PAGE
    assert client.post(NAME_PAGE, {"username": name}).url == "/boards/"
    return client


def connect(client, subject):
    address = client.post("/accounts/oidc/connect/").context["address"]
    return client.get(answer(address, sub=subject), follow=True)


def signed_in_as(client):
    return client.get("/fairness/").wsgi_request.user.username
