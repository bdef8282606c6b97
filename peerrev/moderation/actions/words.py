"""Freezing and delisting words."""

from django.db import transaction

from accounts.models import User
from accounts.moderation_log import record
from market.amounts import show_credits, show_price, show_shares
from market.books.locks import lock_word
from market.models import Word
from market.trades import delisting
from peerrev.moderation.moderators import NotAllowed, check_moderator


def check_has_no_stake(moderator: User, word: Word) -> None:
    check_moderator(moderator)
    if word.holdings.filter(player=moderator.pk).exists():
        raise NotAllowed(f"You hold “{word}”, so another moderator must decide this.")
    if word.orders.standing().filter(player=moderator.pk).exists():
        raise NotAllowed(f"You have a standing order on “{word}”, so another moderator must decide this.")


def lock_without_stake(moderator: User, word: Word) -> Word:
    word = lock_word(word.id)  # the moderator's own trade or order must not slip in after the check
    check_has_no_stake(moderator, word)
    return word


@transaction.atomic
def freeze(*, moderator: User, word: Word, reason: str) -> None:
    word = delisting.freeze_word(word=lock_without_stake(moderator, word))
    record(moderator=moderator, action="freeze", target=word, reason=reason, details=_price(word))


@transaction.atomic
def unfreeze(*, moderator: User, word: Word, reason: str) -> None:
    word = delisting.unfreeze_word(word=lock_without_stake(moderator, word))
    record(moderator=moderator, action="unfreeze", target=word, reason=reason, details=_price(word))


@transaction.atomic
def delist(*, moderator: User, word: Word, reason: str) -> None:
    done = delisting.delist_word(word=lock_without_stake(moderator, word))
    details = (
        f"paid {show_credits(done.total)} for {show_shares(done.shares)}; "
        f"holders: {len(done.payouts):,}; orders cancelled: {done.orders:,}"
    )
    record(moderator=moderator, action="delist", target=word, reason=reason, details=details)


def _price(word: Word) -> str:
    return f"at {show_price(word.price)}"
