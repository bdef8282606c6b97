import hashlib
import secrets
from base64 import urlsafe_b64encode
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import ApiToken, User
from peerrev.core.refusals import Refusal

MOST_TOKENS = 20
REPEATABLE_FOR = timedelta(minutes=5)


@transaction.atomic
def issue_token(*, user: User, name: str, can_trade: bool) -> str:
    User.objects.select_for_update(no_key=True).get(pk=user.pk)  # or two tabs could both make the last one
    if user.api_tokens.count() >= MOST_TOKENS:
        raise Refusal(f"An account can have {MOST_TOKENS} tokens. Revoke one first.")
    if user.api_tokens.filter(name=name).exists():
        raise Refusal("You have a token with this name already.")
    secret = f"pr_{secrets.token_urlsafe(32)}"
    ApiToken.objects.create(user=user, name=name, digest=_digest(secret), can_trade=can_trade)
    return secret


@transaction.atomic
def issue_token_once(*, user: User, name: str, can_trade: bool, key: str) -> str:
    """Asked again soon with the same random `key`, it returns the same token, without having stored it."""
    User.objects.select_for_update(no_key=True).get(pk=user.pk)  # a second click waits for the first
    tokens = user.api_tokens.filter(name=name, can_trade=can_trade)
    made = tokens.filter(created_at__gt=timezone.now() - REPEATABLE_FOR).first()
    if made and made.digest == _digest(secret := _derive(made, key)):
        return secret
    issue_token(user=user, name=name, can_trade=can_trade)
    secret = _derive(tokens.get(), key)
    tokens.update(digest=_digest(secret))
    return secret


def revoke_token(*, token: ApiToken) -> None:
    token.delete()


def use_token(secret: str) -> ApiToken | None:
    token = ApiToken.objects.select_related("user").filter(digest=_digest(secret)).first()
    if token is None:
        return None
    if token.last_used_on != (today := timezone.localdate()):
        ApiToken.objects.filter(id=token.id).update(last_used_on=today)
    return token


def _derive(token: ApiToken, key: str) -> str:
    """From its row too, so that sending the form again never revives a token that was revoked."""
    mac = salted_hmac("accounts.tokens", f"{token.pk}:{token.created_at}:{key}", algorithm="sha256")
    return f"pr_{urlsafe_b64encode(mac.digest()).decode().rstrip('=')}"


def _digest(secret: str) -> str:
    # A fast hash is enough: a token has 256 random bits, so there is nothing to guess.
    return hashlib.sha256(secret.encode()).hexdigest()
