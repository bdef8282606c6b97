"""Closing the market, and lifting that close."""

from django.db import transaction

from accounts.models import User
from accounts.moderation_log import record
from market import opening
from market.books.locks import lock_all_words
from market.models import Halt
from papers.edition import current_edition
from peerrev.moderation.moderators import check_moderator


@transaction.atomic
def close_market(*, moderator: User, reason: str) -> None:
    """Closing again replaces the reason. With the same reason, it does nothing."""
    check_moderator(moderator)
    lock_all_words()  # a second click waits for the first
    if Halt.objects.filter(is_lifted=False, reason=" ".join(reason.split())).exists():
        return
    opening.close_market(reason=reason)
    record(moderator=moderator, action="close the market", target=current_edition(), reason=reason)


@transaction.atomic
def lift_close(*, moderator: User, reason: str) -> None:
    check_moderator(moderator)
    lock_all_words()  # before the close's row, as closing takes them, or each could wait for the other
    opening.lift_close()
    record(moderator=moderator, action="lift the close", target=current_edition(), reason=reason)
