"""Someone whom the provider has vouched for, and who has yet to choose a name."""

from dataclasses import asdict, dataclass
from datetime import timedelta

from django.http import HttpRequest

from apps.accounts import ways_in
from apps.accounts.forms import NameForm
from apps.accounts.models import User
from apps.core import clock
from apps.oidc import identities
from apps.oidc.claims import Claims

SESSION_KEY = "oidc_newcomer"
# After this, the next person at a shared computer cannot finish in their place.
TIME_TO_CHOOSE = timedelta(minutes=30)


@dataclass(frozen=True)
class Newcomer:
    claims: Claims
    next_url: str


def remember(request: HttpRequest, newcomer: Newcomer) -> None:
    until, issuer = (clock.now() + TIME_TO_CHOOSE).timestamp(), ways_in.provider().issuer
    # Whoever knew the session's key before must not share in what it now proves.
    request.session.cycle_key()
    request.session[SESSION_KEY] = asdict(newcomer) | {"until": until, "issuer": issuer}


def recall(request: HttpRequest) -> Newcomer | None:
    kept, issuer = request.session.get(SESSION_KEY), ways_in.provider().issuer
    if not kept or kept["until"] < clock.now().timestamp() or kept["issuer"] != issuer:
        return None
    return Newcomer(Claims(**kept["claims"]), kept["next_url"])


class NewcomerForm(NameForm):
    def __init__(self, request: HttpRequest, claims: Claims) -> None:
        super().__init__(request)
        self.claims = claims
        self.fields["username"].initial = claims.suggested_name

    def make_account(self, name: str) -> User:
        """The view signs it in, as it does anyone whom the provider knows."""
        return identities.admit(self.request, self.claims, name)
