"""Django's sessions in the database, read by a prepared query."""

from datetime import datetime, timedelta

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions import middleware
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from apps.accounts.sign_outs import announce_sign_out
from apps.accounts.ways_in import PROVIDER_TRUSTED_FOR
from apps.core import clock
from apps.core.storage.prepared import prepared

# Requests this close together are one visit, and share one write.
VISIT = timedelta(hours=1)


# The class's name salts the signature, so under another it could not read stored sessions.
class SessionStore(db.SessionStore):
    # Known once the session has been read.
    expires_at: datetime | None = None

    def written_at(self) -> datetime:
        age = timedelta(seconds=settings.SESSION_COOKIE_AGE)
        return self.expires_at - age if self.expires_at else clock.now()

    def is_from_earlier_visit(self) -> bool:
        return self.written_at() < clock.now() - VISIT

    def has_fixed_end(self) -> bool:
        """Otherwise each write puts its end off."""
        return isinstance(self.get("_session_expiry"), str)

    def delete(self, session_key: str | None = None) -> None:
        """Signing in replaces the row, and the new one is not as old as the one that was read."""
        super().delete(session_key)
        self.expires_at = None

    def flush(self) -> None:
        """Signing out calls this."""
        user_id = self.get(auth.SESSION_KEY)
        super().flush()
        if user_id:
            announce_sign_out(user_id)

    def _get_session_from_db(self) -> Session | None:
        key = self.session_key or ""
        for session in _unexpired(key) if key.isalnum() else ():
            self.expires_at = session.expire_date
            return session
        self._session_key = None
        return None


class SessionMiddleware(middleware.SessionMiddleware):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session = request.session
        if isinstance(session, SessionStore):
            is_visit = request.method == "GET" and response.status_code < 400
            _set_end(session, getattr(request, "user", None), is_visit=is_visit)
        return super().process_response(request, response)


def _set_end(session: SessionStore, user: object, *, is_visit: bool) -> None:
    """A visit renews a session that is its account's only key. Nothing renews a provider's."""
    is_return = session.is_from_earlier_visit()
    if is_visit and is_return and getattr(user, "is_name_only", False):
        # Also lifts the fixed end of one from a provider that the site no longer has.
        session.set_expiry(settings.SESSION_COOKIE_AGE)
    elif (
        settings.OIDC
        and (is_return or session.modified)
        and not session.has_fixed_end()
        and getattr(user, "is_provider_only", False)
    ):
        session.set_expiry(session.written_at() + PROVIDER_TRUSTED_FOR)


@prepared
def _unexpired(key: str) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key, expire_date__gt=clock.now())
