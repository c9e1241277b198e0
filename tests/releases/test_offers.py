"""Nothing that a release offered has gone."""

import re

import pytest

from tests.releases import offers
from tests.releases.catalogue import RELEASES
from tests.releases.compare import breaks
from tests.releases.schemas import operations

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=str)


def one_for_each_alternative(routes):
    """The admin lists its apps in one pattern, as `(auth|play)`, which may gain another."""
    spelled_out = {}
    for route in routes:
        choice = re.search(r"\((\w+(?:\|\w+)+)\)", route)
        for word in choice[1].split("|") if choice else [""]:
            spelled_out[route.replace(choice[0], word) if choice else route] = {}
    return spelled_out


@pytest.mark.parametrize("kind", [*offers.KINDS, "python"])
def test_all_that_was_offered_still_is(release, kind):
    released = release.read("offers")[kind]
    assert released
    now = offers.offered(kind, released)
    if kind == "routes":
        released, now = one_for_each_alternative(released), one_for_each_alternative(now)
    assert breaks(released, now) == []


def test_the_api_takes_and_gives_all_that_it_did(release, client, db):
    schema = client.get("/api/schema/").json()
    assert breaks(operations(release.read("openapi")), operations(schema)) == []
