from allauth.account.auth_backends import AuthenticationBackend

from accounts.models import User
from accounts.restrictions import why_barred_from_signing_in


class Backend(AuthenticationBackend):  # type: ignore[misc]
    def get_user(self, user_id: int) -> User | None:
        """A suspension also ends the sessions that are already open."""
        user = User.objects.filter(pk=user_id).first()
        return None if user is None or why_barred_from_signing_in(user) else user
