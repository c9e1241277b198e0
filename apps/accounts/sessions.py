"""Django's sessions in the database, read by a prepared query."""

from django.contrib import auth
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet

from apps.accounts.sign_outs import announce_sign_out
from apps.core import clock
from apps.core.storage.prepared import prepared


# The class's name salts the signature, so under another it could not read stored sessions.
class SessionStore(db.SessionStore):
    def flush(self) -> None:
        """Signing out calls this."""
        user_id = self.get(auth.SESSION_KEY)
        super().flush()
        if user_id:
            announce_sign_out(user_id)

    def _get_session_from_db(self) -> Session | None:
        key = self.session_key or ""
        for session in _unexpired(key) if key.isalnum() else ():
            return session
        self._session_key = None
        return None


@prepared
def _unexpired(key: str) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key, expire_date__gt=clock.now())
