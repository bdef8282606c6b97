"""A player's statement: every transfer, with the cash that it left."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.db.models import QuerySet, Sum
from django.utils import timezone

from accounts.models import ModerationEntry, User
from market.amounts import as_credits, as_price, show_price, show_shares
from market.models import Call, Side, Transfer

CSV_HEADER = (
    "entry",
    "time",
    "kind",
    "description",
    "word",
    "side",
    "shares",
    "average_price",
    "listing",
    "amount",
    "cash",
    "call",
    "phrase",
)
_VERBS = {
    Side.BUY.value: "Bought",
    Side.SELL.value: "Sold",
    Side.DELISTING.value: "Paid out on delisting:",
    Side.FORFEIT.value: "Gave up",
}
_PAYOUTS = {
    Call.State.WON.value: "Won",
    Call.State.TIED.value: "Stake returned, exactly on the line",
    Call.State.WITHDRAWN.value: "Stake returned, withdrawn",
    Call.State.VOID.value: "Stake returned, void",
}
_PLAIN_ENTRIES = {Transfer.Kind.GRANT.value: "Starting grant", Transfer.Kind.ROYALTY.value: "Royalties"}


@dataclass(frozen=True)
class Line:
    transfer: Transfer
    cash: int
    reason: str = ""  # for a reversal, or the refund of a void call

    @property
    def description(self) -> str:
        transfer, trade = self.transfer, self.transfer.trade
        if transfer.reverses_id:
            return f"Reversal of entry {transfer.reverses_id}"
        if transfer.settlement:
            day = transfer.settlement.day
            return f"Royalties from the listing of {day.day} {day:%B %Y}"
        if call := transfer.call:
            what = "Staked" if transfer.kind == Transfer.Kind.STAKE else _PAYOUTS[call.state]
            return f"{what}: “{call.text}” {call.side} {call.per_thousand} in {call.phrase.archive}"
        if trade and transfer.kind == Transfer.Kind.FEE:
            return f"Fee for {'buying' if trade.is_buy else 'selling'} “{trade.word}”"
        if trade:
            price = show_price(trade.quote.average_price)
            return f"{_VERBS[trade.side]} {show_shares(trade.shares)} of “{trade.word}” at {price}"
        return _PLAIN_ENTRIES.get(transfer.kind, "Given up to the house")

    @property
    def with_reason(self) -> str:
        return f"{self.description}. The reason given: {self.reason}" if self.reason else self.description


def transfers_of(user: User) -> QuerySet[Transfer]:
    """Newest first."""
    own = Transfer.objects.filter(player=user.pk)
    return own.select_related("trade__word", "settlement", "call__phrase").order_by("-id")


def lines_of(transfers: Sequence[Transfer]) -> list[Line]:
    """For an unbroken run of `transfers_of`."""
    if not transfers:
        return []
    until_then = Transfer.objects.filter(player=transfers[0].player_id, id__lte=transfers[0].id)
    cash = until_then.aggregate(cash=Sum("amount"))["cash"]
    has_reversal = any(transfer.reverses_id for transfer in transfers)
    reasons = reversal_reasons(transfers[0].player_id) if has_reversal else {}
    lines = []
    for transfer in transfers:
        lines.append(_line(transfer, cash, reasons))
        cash -= transfer.amount
    return lines


def _line(transfer: Transfer, cash: int, reasons: dict[int, str]) -> Line:
    if transfer.call and transfer.kind == Transfer.Kind.REFUND:
        return Line(transfer, cash, transfer.call.reason)
    return Line(transfer, cash, reasons.get(transfer.id, ""))


def reversal_reasons(player_id: int) -> dict[int, str]:
    """By the id of the reversal. Reasons are kept in the moderation log alone, whose entry names that id."""
    logged = ModerationEntry.objects.filter(
        target_type=User._meta.label_lower, target_id=str(player_id), action="reverse a transfer"
    )
    return {
        int(named[1]): reason
        for details, reason in logged.values_list("details", "reason")
        if (named := re.search(r"by entry (\d+)", details))
    }


def csv_rows(user: User) -> Iterator[tuple[object, ...]]:
    """Oldest first, with exact amounts. Only a trade's own row has shares, so that the column adds up."""
    cash, reasons = 0, reversal_reasons(user.pk)
    for transfer in transfers_of(user).reverse().iterator():
        cash += transfer.amount
        trade = transfer.trade if transfer.kind == Transfer.Kind.TRADE else None
        yield (
            transfer.id,
            timezone.localtime(transfer.created_at).isoformat(timespec="seconds"),
            transfer.kind,
            _line(transfer, cash, reasons).with_reason,
            transfer.trade.word.name if transfer.trade else "",
            *((trade.side, trade.share_change, as_price(trade.quote.average_price)) if trade else ("",) * 3),
            transfer.settlement.day if transfer.settlement else "",
            as_credits(transfer.amount),
            as_credits(cash),
            *((transfer.call.pk, transfer.call.text) if transfer.call else ("",) * 2),
        )
