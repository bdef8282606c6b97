"""Who may be named, and a player's choice about it."""

from dataclasses import dataclass

from django.core.cache import cache
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.functions import Lower

from accounts.models import User
from accounts.refusals import Refusal
from market.ledger import ensure_player
from market.models import Player, Trade
from papers.edition import expire_pages

RETURNS_AN_HOUR = 3


class TooManyChanges(Refusal):
    code = "throttled"
    status = 429


@dataclass(frozen=True)
class PublicTrade:
    trade: Trade
    user: User | None  # None for a player who may not be named


def public_players() -> QuerySet[Player]:
    return Player.objects.filter(is_public=True, user__is_active=True)


def is_public(user: User) -> bool:
    return not Player.objects.filter(pk=user.pk, is_public=False).exists()


def find_profile(handle: str) -> Player | None:
    """A public player, by handle in any case. Someone who only reads has no profile."""
    traders = public_players().filter(Exists(Trade.objects.filter(player=OuterRef("pk"))))
    named = traders.alias(handle=Lower("user__username")).filter(handle=handle.lower())
    return named.select_related("user").first()


def latest_trades(trades: QuerySet[Trade], *, limit: int) -> list[PublicTrade]:
    return [
        PublicTrade(
            trade, trade.player.user if trade.player.is_public and trade.player.user.is_active else None
        )
        for trade in trades.select_related("word", "player__user").order_by("-id")[:limit]
    ]


def set_public(*, user: User, public: bool) -> None:
    """Going private is never refused. Each change empties the page cache, so coming back is limited."""
    if public == is_public(user):
        return
    if public:
        key = f"gone public:{user.pk}"
        cache.add(key, 0, timeout=3600)
        if cache.incr(key) > RETURNS_AN_HOUR:
            raise TooManyChanges(f"You can go public {RETURNS_AN_HOUR} times an hour. Try again later.")
    ensure_player(user=user)
    with transaction.atomic():
        Player.objects.filter(pk=user.pk).update(is_public=public)
        expire_pages()
