import pytest

from tests.support.clients import Caller
from tests.support.factories import make_organiser, make_user
from tests.support.times import NOON
from tests.translation.reading import unmarked_in_html


@pytest.fixture(autouse=True)
def _noon_in_mid_march(time_machine):
    time_machine.move_to(NOON)


@pytest.fixture
def user(db):
    return make_user("Άννα")


@pytest.fixture
def visitor(db, pseudo_language):
    """Makes callers who ask for the pseudo-language. All their pages are read for missed text."""
    missed = {}

    class Visitor(Caller):
        def request(self, **request):
            response = super().request(**request)
            if response.get("Content-Type", "").startswith("text/html"):
                for text in unmarked_in_html(_translatable_part(request["PATH_INFO"], response)):
                    missed.setdefault(text, request["PATH_INFO"])
            return response

    def make(user=None, **options):
        return Visitor(user, headers={"Accept-Language": pseudo_language}, **options)

    make.missed = missed
    yield make
    assert not missed, "\n".join(f"{path}: {text}" for text, path in missed.items())


@pytest.fixture
def guest(visitor):
    return visitor()


@pytest.fixture
def caller(visitor, user):
    return visitor(user)


@pytest.fixture
def organiser(visitor):
    return visitor(make_organiser("Όλγα"))


def _translatable_part(path, response):
    """The API's reference stays English, and is the last thing on its page."""
    if path != "/api/docs/":
        return response.text
    before, reference = response.text.split('<div class="stack" lang="en">')
    return before + reference.partition("</main>")[2]
