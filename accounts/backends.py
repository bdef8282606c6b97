from typing import Any

from allauth.account.auth_backends import AuthenticationBackend

from accounts.standing import why_barred_from_signing_in


class Backend(AuthenticationBackend):  # type: ignore[misc]
    def get_user(self, user_id: int) -> Any:
        """A suspension also ends the sessions that are already open."""
        user = super().get_user(user_id)
        return None if user is None or why_barred_from_signing_in(user) else user
