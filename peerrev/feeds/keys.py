"""The secret address of "Your papers"."""

import secrets

from accounts.models import User
from accounts.restrictions import why_barred_from_signing_in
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
    """The address is a way of signing in, so it works only while that does."""
    user = User.objects.filter(feed_key__secret=secret).first()
    return None if user is None or why_barred_from_signing_in(user) else user
