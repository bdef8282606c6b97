from typing import Any

from accounts.models import User
from peerrev.feeds.keys import revoke_feed_key
from peerrev.labs.models import new_secret


def revoke_after_reset(user: User, **signal: Any) -> None:
    """A reset may be the real owner taking the account back, so nothing made before it should still work."""
    user.api_tokens.all().delete()
    revoke_feed_key(user=user)
    for member in user.lab_memberships.all():  # her read-only addresses are worked out from it
        user.lab_memberships.filter(pk=member.pk).update(mail_token=new_secret())
