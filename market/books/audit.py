"""Checking the books: cash against the ledger, holdings against the trades, and the ledger against both."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from django.db.models import Case, Exists, F, OuterRef, Sum, When

from market import pricing
from market.amounts import as_credits
from market.books import call_audit
from market.constants import GRANT
from market.models import Holding, Player, Settlement, Side, Trade, Transfer, Word
from peerrev.core.progress import Advance, progress_bar

_SIGN = Case(When(side=Side.BUY, then=1), default=-1)
_SHARE_CHANGE = _SIGN * F("shares")
_CASH_CHANGE = -_SIGN * F("amount") - F("fee")


def differences() -> Iterator[str]:
    """Call inside one snapshot of the database, or trades made meanwhile will look like differences."""
    checks = [_cash, _holdings, _trades, _stray_royalties, _reversals]
    checks += [call_audit.transfers, call_audit.stray_transfers, call_audit.counts, call_audit.states]
    with progress_bar(
        "Auditing", total=lambda: len(checks) + Settlement.objects.count(), unit="step"
    ) as advance:
        for check in checks:
            yield from check()
            advance(1)
        yield from _royalties(advance)


def _cash() -> Iterator[str]:
    sums = dict(Transfer.objects.values_list("player").annotate(Sum("amount")))
    grants = dict(Transfer.objects.filter(kind=Transfer.Kind.GRANT).values_list("player", "amount"))
    for player, cash in Player.objects.values_list("pk", "cash").iterator():
        if cash != (ledger := sums.pop(player, 0)):
            yield f"{_name(player)} has {as_credits(cash)} in cash, but the ledger says {as_credits(ledger)}"
        if grants.get(player) != GRANT:
            yield f"{_name(player)} was granted {as_credits(grants.get(player, 0))}"
    for player in sorted(sums):
        yield f"{_name(player)} has transfers in the ledger"


def _holdings() -> Iterator[str]:
    sums = Trade.objects.values_list("player", "word").annotate(net=Sum(_SHARE_CHANGE))
    traded = {(player, word): net for player, word, net in sums.iterator() if net}
    holdings = Holding.objects.values_list("player", "word", "shares")
    held = {(player, word): shares for player, word, shares in holdings.iterator()}
    for place in sorted({place for place, _ in traded.items() ^ held.items()}):
        word = Word.objects.get(id=place[1])
        shares, net = held.get(place, 0), traded.get(place, 0)
        yield f"{_name(place[0])} holds {shares} of “{word}”, but the trades say {net}"


def _trades() -> Iterator[str]:
    due = dict(Trade.objects.values_list("player").annotate(total=Sum(_CASH_CHANGE)))
    for_trades = Transfer.objects.filter(kind__in=[Transfer.Kind.TRADE, Transfer.Kind.FEE])
    moved = dict(for_trades.values_list("player").annotate(Sum("amount")))
    for player in sorted(due.keys() | moved.keys()):
        if due.get(player, 0) != moved.get(player, 0):
            yield (
                f"{_name(player)} made trades that come to {as_credits(due.get(player, 0))}, "
                f"but the ledger moved {as_credits(moved.get(player, 0))} for them"
            )


def _royalties(advance: Advance) -> Iterator[str]:
    """Replay the holdings from the trades, and work out again what each settlement owed."""
    holders: dict[int, Counter[int]] = defaultdict(Counter)
    for settlement in Settlement.objects.order_by("day"):
        owed: Counter[int] = Counter()
        for word, used_by in settlement.prices.filter(used_by__gt=0).values_list("word", "used_by"):
            for player, shares in holders[word].items():
                owed[player] += pricing.royalty(
                    shares, used_by=used_by, window_papers=settlement.window_papers
                )
        paid = Counter(dict(Transfer.objects.filter(settlement=settlement).values_list("player", "amount")))
        for player in sorted((owed - paid) | (paid - owed)):
            yield (
                f"{_name(player)} was paid {as_credits(paid[player])} for the listing of {settlement.day}, "
                f"but was owed {as_credits(owed[player])}"
            )
        for player, word, change in settlement.trades.values_list("player", "word", _SHARE_CHANGE):
            holders[word][player] += change
        advance(1)


def _stray_royalties() -> Iterator[str]:
    settled = Exists(Settlement.objects.filter(id=OuterRef("settlement_id")))
    strays = Transfer.objects.filter(~settled, kind=Transfer.Kind.ROYALTY)
    for transfer, player in strays.values_list("id", "player"):
        yield f"{_name(player)} has a royalty, transfer {transfer}, that no settlement paid"


def _reversals() -> Iterator[str]:
    reversals = Transfer.objects.filter(kind=Transfer.Kind.REVERSAL)
    exact = reversals.filter(player=F("reverses__player"), amount=-F("reverses__amount"))
    for transfer, player in reversals.exclude(id__in=exact).values_list("id", "player"):
        yield f"{_name(player)} has a reversal, transfer {transfer}, that mirrors no transfer of theirs"


def _name(player_id: int) -> str:
    return f"Player {player_id} ({Player.objects.filter(pk=player_id).first() or 'who does not exist'})"
