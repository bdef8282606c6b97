import hashlib
import secrets

from accounts.models import ApiToken, User


def issue_token(*, user: User, name: str, can_trade: bool) -> str:
    secret = f"pr_{secrets.token_urlsafe(32)}"
    ApiToken.objects.create(user=user, name=name, digest=_digest(secret), can_trade=can_trade)
    return secret


def find_token(secret: str) -> ApiToken | None:
    return ApiToken.objects.select_related("user").filter(digest=_digest(secret)).first()


def _digest(secret: str) -> str:
    # A fast hash is enough: a token has 256 random bits, so there is nothing to guess.
    return hashlib.sha256(secret.encode()).hexdigest()
