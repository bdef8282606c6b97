"""Voiding the calls on a phrase, and blocking the phrase. Each acts in every archive where it was called."""

from django.db import transaction

from accounts.models import User
from accounts.moderation_log import record
from market.amounts import show_credits
from market.books.locks import lock_all_words, lock_calls
from market.books.voiding import void_calls
from market.models import Call, CalledPhrase
from market.models.calls import CallQuerySet
from market.refusals import NothingToChange
from papers.edition import Topic, expire_pages
from peerrev.moderation.moderators import NotAllowed, check_moderator


def open_calls_on(phrase: CalledPhrase) -> CallQuerySet:
    return Call.objects.open().filter(phrase__key=phrase.key)


def check_has_no_call(moderator: User, phrase: CalledPhrase) -> None:
    check_moderator(moderator)
    if open_calls_on(phrase).filter(player=moderator.pk).exists():
        raise NotAllowed(f"You have a call on “{phrase.text}”, so another moderator must decide this.")


@transaction.atomic
def void(*, moderator: User, calledphrase: CalledPhrase, reason: str) -> None:
    lock_all_words()  # no settlement may decide these calls meanwhile, nor the moderator's own slip in
    check_has_no_call(moderator, calledphrase)
    stakes = void_calls(open_calls_on(calledphrase), reason=reason.strip())
    if not stakes:
        raise NothingToChange("This phrase has no open calls.")
    details = f"returned {show_credits(sum(stakes))}; calls: {len(stakes):,}"
    record(moderator=moderator, action="void calls", target=calledphrase, reason=reason, details=details)
    expire_pages(Topic.MARKET, Topic.PLAYERS)


@transaction.atomic
def block(*, moderator: User, calledphrase: CalledPhrase, reason: str) -> None:
    _set_blocked(moderator, calledphrase, True)
    record(moderator=moderator, action="block a phrase", target=calledphrase, reason=reason)


@transaction.atomic
def unblock(*, moderator: User, calledphrase: CalledPhrase, reason: str) -> None:
    _set_blocked(moderator, calledphrase, False)
    record(moderator=moderator, action="unblock a phrase", target=calledphrase, reason=reason)


def _set_blocked(moderator: User, phrase: CalledPhrase, blocked: bool) -> None:
    check_moderator(moderator)
    lock_calls()  # no call that found the phrase open may commit after this
    if not CalledPhrase.objects.filter(key=phrase.key, is_blocked=not blocked).update(is_blocked=blocked):
        raise NothingToChange(f"This phrase is {'blocked already' if blocked else 'not blocked'}.")
    expire_pages()  # any page may show it
