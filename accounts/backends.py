from allauth.account.auth_backends import AuthenticationBackend

from accounts.models import User
from accounts.restrictions import why_barred_from_signing_in
from peerrev.core import sql


class Backend(AuthenticationBackend):  # type: ignore[misc]
    def get_user(self, user_id: int) -> User | None:
        """A suspension also ends the sessions that are already open."""
        user = sql.first(User, "WHERE id = %s", user_id)  # every signed-in page waits for it
        return None if user is None or why_barred_from_signing_in(user) else user
