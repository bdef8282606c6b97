"""What moderators do to accounts and their books."""

from datetime import datetime, timedelta

from django.db import transaction

from accounts import sanctions
from accounts.models import User
from accounts.moderation_log import record
from market.amounts import show_credits
from market.books.ledger import ensure_player
from market.models import Player, Transfer
from market.players import corrections
from market.refusals import InvalidReason, NothingToChange
from papers.edition import Topic, expire_pages
from peerrev.moderation.moderators import check_moderator
from peerrev.moderation.redaction import mentions_of


def check_may_act_on(moderator: User, user: User) -> None:
    check_moderator(moderator)
    sanctions.check_may_act_on(moderator=moderator, user=user)


def check_may_reverse(moderator: User, transfer: Transfer) -> None:
    check_may_act_on(moderator, transfer.player.user)


def check_names_nobody(reason: str, user: User) -> None:
    """The log outlives the account, so a reason may not hold its handle or its address."""
    for name in filter(None, (user.email, user.username)):
        if mentions_of(name).search(reason):
            raise InvalidReason(
                "Leave the player’s handle and address out: the log is kept for good, even if they leave."
            )


def lock_account(*, moderator: User, user: User, reason: str) -> User:
    # A deletion or a promotion must not come between the check and the action.
    user = User.objects.select_for_update(no_key=True).get(pk=user.pk)
    check_may_act_on(moderator, user)
    check_names_nobody(reason, user)
    return user


@transaction.atomic
def suspend(*, moderator: User, user: User, scope: str, until: datetime | None, reason: str) -> None:
    user = lock_account(moderator=moderator, user=user, reason=reason)
    # Asked for twice, "seven days from now" ends a moment later.
    ends = user.suspended_until
    ends_alike = abs(until - ends) < timedelta(minutes=1) if until and ends else until == ends
    if not (
        ends_alike
        and user.suspension
        and (user.suspension, user.suspension_reason) == (scope, reason.strip())
    ):
        sanctions.suspend(moderator=moderator, user=user, scope=scope, until=until, reason=reason)


@transaction.atomic
def lift_suspension(*, moderator: User, user: User, reason: str) -> None:
    user = lock_account(moderator=moderator, user=user, reason=reason)
    sanctions.lift_suspension(moderator=moderator, user=user, reason=reason)


@transaction.atomic
def rename(*, moderator: User, user: User, handle: str, reason: str) -> None:
    user = lock_account(moderator=moderator, user=user, reason=reason)
    if handle == user.username:
        raise NothingToChange("That is their handle already.")
    sanctions.rename(moderator=moderator, user=user, handle=handle, reason=reason)
    check_names_nobody(reason, user)  # by the new handle
    expire_pages(Topic.PLAYERS)


@transaction.atomic
def exclude_from_rankings(*, moderator: User, user: User, reason: str) -> None:
    _set_excluded(lock_account(moderator=moderator, user=user, reason=reason), True)
    record(moderator=moderator, action="exclude from rankings", target=user, reason=reason)


@transaction.atomic
def return_to_rankings(*, moderator: User, user: User, reason: str) -> None:
    _set_excluded(lock_account(moderator=moderator, user=user, reason=reason), False)
    record(moderator=moderator, action="return to rankings", target=user, reason=reason)


@transaction.atomic
def reverse_transfer(*, moderator: User, transfer: Transfer, reason: str) -> None:
    user = lock_account(moderator=moderator, user=transfer.player.user, reason=reason)
    reversal = corrections.reverse_transfer(transfer=transfer)
    details = f"entry {transfer.id}, by entry {reversal.id} of {show_credits(reversal.amount)}"
    record(moderator=moderator, action="reverse a transfer", target=user, reason=reason, details=details)


def _set_excluded(user: User, excluded: bool) -> None:
    ensure_player(user=user)
    if not Player.objects.filter(pk=user.pk, is_excluded=not excluded).update(is_excluded=excluded):
        raise NothingToChange(f"This player is {'excluded already' if excluded else 'not excluded'}.")
    expire_pages(Topic.PLAYERS)
