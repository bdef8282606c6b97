from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from accounts.models import User
from market.models import Trade, Transfer
from market.players.statement import Line
from peerrev.moderation.actions import people
from peerrev.moderation.admin.actions import Action
from peerrev.moderation.admin.forms import ReversalForm
from peerrev.moderation.admin.pages import NUMBER, Pages
from peerrev.moderation.admin.site import desk


def _user_id(handle: str) -> int:
    return User.objects.filter(username__iexact=handle).values_list("id", flat=True).first() or 0


def _entry(transfer: Transfer) -> dict[str, Any]:
    cash = transfer.player.cash
    return {"line": Line(transfer, cash), "cash_after": cash - transfer.amount}


def _is_reversible(transfer: Transfer) -> bool:
    is_at_stake = transfer.call and transfer.call.is_open
    return not (transfer.kind == Transfer.Kind.FORFEIT or is_at_stake or transfer.reversals.exists())


@admin.register(Trade, site=desk)
class TradePages(Pages[Trade]):
    heading = "Trades"
    search_label = "Whole handle"
    narrowed_by = ["player", "word"]
    has_row_pages = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Trade]:
        return Trade.objects.prefetch_related("player__user", "word")

    def search(self, request: HttpRequest, rows: QuerySet[Trade], text: str) -> QuerySet[Trade]:
        return rows.filter(player=_user_id(text))


@admin.register(Transfer, site=desk)
class TransferPages(Pages[Transfer]):
    heading = "Ledger"
    search_label = "Whole handle or entry number"
    narrowed_by = ["player"]
    row_actions = [
        Action(
            "reverse",
            "Reverse",
            people.reverse_transfer,
            "A new entry moves the same credits back, and shows in the player’s statement. "
            "Shares and prices stay as they are.",
            "The transfer is reversed.",
            form=ReversalForm,
            applies=_is_reversible,
            check=people.check_may_reverse,
            is_final=True,
            preview=_entry,
            template="admin/reverse.html",
            logged_under=lambda row: row.player.user,
        )
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Transfer]:
        return Transfer.objects.prefetch_related("player__user", "trade__word", "settlement", "call__phrase")

    def search(self, request: HttpRequest, rows: QuerySet[Transfer], text: str) -> QuerySet[Transfer]:
        by_number = Q(id=int(text)) if NUMBER.fullmatch(text) else Q()
        return rows.filter(by_number | Q(player=_user_id(text)))

    def list_context(self, request: HttpRequest, rows: list[Transfer]) -> dict[str, Any]:
        return {"lines": [Line(transfer, transfer.player.cash) for transfer in rows]}

    def row_context(self, request: HttpRequest, row: Transfer) -> dict[str, Any]:
        return _entry(row) | {"reversal": row.reversals.first()}
