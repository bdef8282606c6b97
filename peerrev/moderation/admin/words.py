from typing import Any

from django.contrib import admin
from django.db.models import Count, Q, QuerySet, Sum
from django.http import HttpRequest

from accounts.models import User
from market.models import Word
from market.trades.delisting import preview_delisting
from peerrev.moderation.actions import words
from peerrev.moderation.admin.actions import Action
from peerrev.moderation.admin.pages import Pages
from peerrev.moderation.admin.reports import reports_about
from peerrev.moderation.admin.site import desk

LARGEST_SHOWN = 10


def _payout(word: Word) -> dict[str, Any]:
    delisting = preview_delisting(word=word)
    largest = delisting.payouts[:LARGEST_SHOWN]
    users = User.objects.in_bulk([payout.player_id for payout in largest])
    return {"delisting": delisting, "largest": [(users[payout.player_id], payout) for payout in largest]}


@admin.register(Word, site=desk)
class WordPages(Pages[Word]):
    heading = "Words"
    search_label = "Word"
    views = {"all": Q(), "frozen": Q(state=Word.State.FROZEN), "delisted": Q(state=Word.State.DELISTED)}
    row_actions = [
        Action(
            "freeze",
            "Freeze",
            words.freeze,
            "Nobody can buy or sell it, and its standing orders wait. Listings still move its price "
            "and pay its holders.",
            "The word is frozen.",
            applies=lambda word: word.state == Word.State.TRADING,
            check=words.check_has_no_stake,
        ),
        Action(
            "unfreeze",
            "Unfreeze",
            words.unfreeze,
            "It can be bought and sold again, and its standing orders are tried at the next opening.",
            "The word trades again.",
            applies=lambda word: word.state == Word.State.FROZEN,
            check=words.check_has_no_stake,
        ),
        Action(
            "delist",
            "Delist",
            words.delist,
            "It leaves the market. Its holders share what selling all its shares in one order would bring, "
            "without a fee. The market must be open.",
            "The word is delisted, and its holders are paid.",
            applies=lambda word: word.state != Word.State.DELISTED,
            check=words.check_has_no_stake,
            is_final=True,
            preview=_payout,
            template="admin/delist.html",
        ),
    ]

    def search(self, request: HttpRequest, rows: QuerySet[Word], text: str) -> QuerySet[Word]:
        return rows.filter(Q(name__icontains=text) | Q(forms__text__icontains=text)).distinct()

    def row_context(self, request: HttpRequest, row: Word) -> dict[str, Any]:
        return {
            "held": row.holdings.aggregate(holders=Count("id"), total=Sum("shares", default=0)),
            "holdings": row.holdings.select_related("player__user").order_by("-shares")[:LARGEST_SHOWN],
            "reports": reports_about(request, row),
        }
