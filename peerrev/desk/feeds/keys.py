"""The secret address of "Your papers"."""

import secrets

from accounts.models import User
from papers.library.models import FeedKey


def issue_feed_key(*, user: User) -> str:
    """Any earlier address stops working."""
    secret = secrets.token_urlsafe(24)
    FeedKey.objects.update_or_create(user=user, defaults={"secret": secret})
    return secret


def revoke_feed_key(*, user: User) -> None:
    FeedKey.objects.filter(user=user).delete()


def feed_key_of(user: User) -> str | None:
    return FeedKey.objects.filter(user=user).values_list("secret", flat=True).first()


def reader_with_key(secret: str) -> User | None:
    return User.objects.filter(feed_key__secret=secret, is_active=True).first()
