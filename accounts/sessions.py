from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from peerrev.core import sql


class SessionStore(db.SessionStore):
    """Django's sessions in the database, read by plain SQL."""

    def load(self) -> dict[str, object]:
        session = sql.first(Session, "WHERE session_key = %s", self.session_key)
        if session and session.expire_date > timezone.now():
            return self.decode(session.session_data)
        return super().load()  # which also forgets the key
