from rest_framework.permissions import SAFE_METHODS, BasePermission
from rest_framework.request import Request
from rest_framework.views import APIView

from accounts.models import ApiToken


class HasToken(BasePermission):
    """Any token may read its owner's data; only a trading token may change anything."""

    code = "read_only_token"
    message = "This token is read-only."

    def has_permission(self, request: Request, view: APIView) -> bool:
        token = request.auth
        return isinstance(token, ApiToken) and (token.can_trade or request.method in SAFE_METHODS)
