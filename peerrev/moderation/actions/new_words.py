"""Listing words without a proposal. Counting is slow, so each service takes the log into its transaction."""

from collections.abc import Iterable

from accounts.models import User
from accounts.moderation_log import record
from market.amounts import show_price
from market.models import Word
from market.proposals import new_words, opening_words
from papers.edition import current_edition
from peerrev.moderation.moderators import check_admin, check_moderator


def list_word(*, moderator: User, name: str, other_forms: Iterable[str], reason: str) -> Word:
    check_admin(moderator)

    def log(word: Word) -> None:
        details = f"at {show_price(word.price)}"
        record(moderator=moderator, action="list", target=word, reason=reason, details=details)

    return new_words.list_directly(name=name, other_forms=other_forms, record=log)


def list_opening_words(*, moderator: User, reason: str) -> None:
    check_moderator(moderator)

    def log(words: list[Word]) -> None:
        record(
            moderator=moderator,
            action="list opening words",
            target=current_edition(),
            reason=reason,
            details=f"words: {len(words):,}",
        )

    opening_words.list_opening_words(record=log)
