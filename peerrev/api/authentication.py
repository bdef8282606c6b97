from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed, PermissionDenied

from accounts.models import ApiToken, User
from accounts.restrictions import why_barred_from_signing_in
from accounts.tokens import use_token


class BearerToken(TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, ApiToken]:
        token = use_token(key)
        if token is None:
            raise AuthenticationFailed("This token is not valid. It may have been revoked.")
        if reason := why_barred_from_signing_in(token.user):
            raise PermissionDenied(reason, code="account_barred")
        return token.user, token
