"""Nothing that a release offered has gone."""

import pytest

from tests.releases import offers
from tests.releases.catalogue import RELEASES
from tests.releases.compare import breaks
from tests.releases.schemas import operations

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=str)


@pytest.mark.parametrize("kind", [*offers.KINDS, "python"])
def test_all_that_was_offered_still_is(release, kind):
    released = release.read("offers")[kind]
    assert released
    assert breaks(released, offers.offered(kind, released)) == []


def test_the_api_takes_and_gives_all_that_it_did(release, client, db):
    schema = client.get("/api/schema/").json()
    assert breaks(operations(release.read("openapi")), operations(schema)) == []
