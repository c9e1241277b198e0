from apps.accounts.tokens import make_token
from tests.support.clients import Caller


def token_for(user, scope="read"):
    """A new token's secret. With "play", the account becomes a bot."""
    return make_token(user, "A test", scope)


def bearing(secret):
    return {"Authorization": f"Bearer {secret}"}


class Program(Caller):
    """Calls with a new token of the user's, and with no cookie or CSRF header."""

    def __init__(self, user, scope="read"):
        self.secret = token_for(user, scope)
        super().__init__(headers=bearing(self.secret), enforce_csrf_checks=True)
        self.user = user
