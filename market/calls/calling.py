"""Making a call, and withdrawing it."""

import re

from django.db import transaction

from accounts import rate_limits
from accounts.models import User
from market.amounts import show_credits
from market.books import ledger
from market.books.locks import lock_calls, lock_player
from market.call_terms import LEAST_STAKE, MOST_OPEN_CALLS, MOST_STAKE, as_line, is_a_stake
from market.calls import refusals
from market.calls.quotes import Quote, check_not_blocked, quote_phrase
from market.constants import CREDIT, MAX_KEY_LENGTH
from market.models import Call, CalledPhrase, Player, Transfer
from market.refusals import KeyReused, NotEnoughCash
from market.trades.trading import admit, open_settlement
from papers.caching import using_cache
from papers.search.phrases import AbstractPhrase, read_phrase

CALLS = rate_limits.Limit("calls", 120, rate_limits.MINUTE)  # refused ones too, since each counts a phrase
_DECORATION = re.compile(r"[^\w'’+#./–-]+|_|(?<!\S)[^\w\s]+|(?<=[^\w\s]{2})[^\w\s]+")


def make_call(
    *, user: User, phrase: AbstractPhrase, side: str, credits: int, key: str, line: int | None = None
) -> Call:
    """Stake whole credits, or raise a Refusal and change nothing. A repeated key gives the first result.

    `line` is the one that the player saw. Without it, the call takes whatever the line is.
    """
    _check_terms(side=side, credits=credits, key=key)
    admit(user)
    stake = credits * CREDIT

    def made_before() -> Call | None:
        first = Call.objects.filter(player=user.pk, key=key).select_related("phrase").first()
        if first and (
            (read_phrase(first.text), first.side, first.stake) != (phrase, side, stake)
            or line not in (None, first.line)
        ):
            raise KeyReused("This key has been used for a different call.")
        return first

    if first := made_before():  # whatever has become of the line and the market since
        return first
    quoted_after = open_settlement()
    with using_cache():
        quote = quote_phrase(phrase)  # slow, so before the locks
    with transaction.atomic():
        lock_calls()
        player = lock_player(user.pk)
        if first := made_before():
            return first
        admit(User.objects.get(pk=user.pk))  # the account may have been deleted while we waited
        if open_settlement() != quoted_after:
            raise refusals.LineChanged("A listing has just settled, and moved the line. Nothing was staked.")
        check_not_blocked(phrase)
        _check_room(player, phrase, stake)
        if line not in (None, quote.line):
            raise refusals.LineChanged(f"The line has moved to {quote.per_thousand}. Nothing was staked.")
        call = Call.objects.create(
            player=player,
            phrase=_called_phrase(quote),
            text=_plain_text(phrase),
            side=side,
            stake=stake,
            line=quote.line,
            key=key,
            made_after=quoted_after,
        )
        ledger.post(player, Transfer(kind=Transfer.Kind.STAKE, amount=-stake, call=call))
        return call


def withdraw_call(*, user: User, call_id: int) -> Call:
    """For the whole stake, until a listing has counted. Withdrawing again changes nothing."""
    find_call(user=user, call_id=call_id)
    admit(user)
    with transaction.atomic():
        lock_calls()
        player = lock_player(user.pk)
        call = find_call(user=user, call_id=call_id)
        if call.state == Call.State.WITHDRAWN:
            return call
        if not call.is_open:
            raise refusals.NotWithdrawable("This call has ended, so it cannot be withdrawn.")
        if call.phrase.counts.filter(settlement__gt=call.made_after_id).exists():
            raise refusals.NotWithdrawable("A listing has counted toward this call, so it runs to its end.")
        call.state, call.ended_in = Call.State.WITHDRAWN, open_settlement()
        call.save(update_fields=["state", "ended_in"])
        ledger.post(player, Transfer(kind=Transfer.Kind.REFUND, amount=call.stake, call=call))
        return call


def find_call(*, user: User, call_id: int) -> Call:
    if call := Call.objects.filter(player=user.pk, id=call_id).select_related("phrase").first():
        return call
    raise refusals.UnknownCall("You have no such call.")


def open_call_on(phrase: AbstractPhrase, *, player_id: int) -> Call | None:
    """In any archive, as a phrase's home can change. Spellings are read again, as their keys can too."""
    calls = Call.objects.open().filter(player=player_id).select_related("phrase")
    return next((call for call in calls if phrase in map(read_phrase, {call.text, call.phrase.text})), None)


def _check_terms(*, side: str, credits: int, key: str) -> None:
    if side not in Call.Side.values:
        raise refusals.InvalidCall("A call is over or under.")
    if type(credits) is not int or not is_a_stake(credits * CREDIT):
        raise refusals.InvalidCall(f"A stake is {LEAST_STAKE} to {MOST_STAKE} whole credits.")
    if not 0 < len(key) <= MAX_KEY_LENGTH or not key.isprintable():
        raise refusals.InvalidCall(f"A call’s key is 1 to {MAX_KEY_LENGTH} printable characters.")


def _check_room(player: Player, phrase: AbstractPhrase, stake: int) -> None:
    if call := open_call_on(phrase, player_id=player.pk):
        raise refusals.AlreadyCalled(
            f"You have an open call on “{call.text}” already: {call.side} {as_line(call.line)}."
        )
    if player.calls.open().count() >= MOST_OPEN_CALLS:
        raise refusals.TooManyCalls(f"You have {MOST_OPEN_CALLS} open calls, which is as many as anyone may.")
    if stake > player.cash:
        raise NotEnoughCash(f"That stakes {show_credits(stake)} and you have {show_credits(player.cash)}.")


def _called_phrase(quote: Quote) -> CalledPhrase:
    place = {"key": quote.phrase.key, "archive": quote.archive}
    row = CalledPhrase.objects.filter(**place).first()
    if row and read_phrase(row.text) == quote.phrase:
        return row
    if row:  # A later lexicon reads its text otherwise. It keeps its calls, and gives up the key.
        row.key = f"{row.key} (former {row.pk})"
        row.save(update_fields=["key"])
    return CalledPhrase.objects.create(**place, text=_plain_text(quote.phrase))


def _plain_text(phrase: AbstractPhrase) -> str:
    """Others see a call. Symbols that the search ignores could say anything, so they are dropped."""
    text = " ".join(_DECORATION.sub(" ", phrase.text).split()).rstrip(" ./–-")
    return text if any(map(str.isalnum, text)) and read_phrase(text) == phrase else phrase.text
