import hashlib
import secrets

from django.db import transaction
from django.utils import timezone

from accounts.models import ApiToken, User
from peerrev.core import sql
from peerrev.core.refusals import Refusal

MOST_TOKENS = 20


@transaction.atomic
def issue_token(*, user: User, name: str, can_trade: bool) -> str:
    User.objects.select_for_update(no_key=True).get(pk=user.pk)  # or two tabs could both make the last one
    if user.api_tokens.count() >= MOST_TOKENS:
        raise Refusal(f"An account can have {MOST_TOKENS} tokens. Revoke one first.")
    if user.api_tokens.filter(name=name).exists():  # also what reloading the page that shows one would make
        raise Refusal("You have a token with this name already.")
    secret = f"pr_{secrets.token_urlsafe(32)}"
    ApiToken.objects.create(user=user, name=name, digest=_digest(secret), can_trade=can_trade)
    return secret


def revoke_token(*, token: ApiToken) -> None:
    token.delete()


def use_token(secret: str) -> ApiToken | None:
    token = sql.first(ApiToken, "WHERE digest = %s", _digest(secret))
    if token is None:
        return None
    [token.user] = sql.objects(User, "WHERE id = %s", token.user_id)
    if token.last_used_on != (today := timezone.localdate()):
        ApiToken.objects.filter(id=token.id).update(last_used_on=today)
    return token


def _digest(secret: str) -> str:
    # A fast hash is enough: a token has 256 random bits, so there is nothing to guess.
    return hashlib.sha256(secret.encode()).hexdigest()
