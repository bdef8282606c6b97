"""Who may be named, and a player's choice about it."""

from dataclasses import dataclass

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.functions import Lower

from accounts.models import User
from market.books.ledger import ensure_player
from market.models import Call, Player, Trade
from papers.edition import Topic, expire_pages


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
    own = {"player": OuterRef("pk")}
    playing = public_players().filter(
        Exists(Trade.objects.filter(**own)) | Exists(Call.objects.filter(**own))
    )
    named = playing.alias(handle=Lower("user__username")).filter(handle=handle.lower())
    return named.select_related("user").first()


def latest_trades(trades: QuerySet[Trade], *, limit: int) -> list[PublicTrade]:
    latest = trades.select_related("word", "player__user").order_by("-id")[:limit]
    return [PublicTrade(trade, _user_if_public(trade.player)) for trade in latest]


def _user_if_public(player: Player) -> User | None:
    return player.user if player.is_public and player.user.is_active else None


def set_public(*, user: User, public: bool) -> None:
    if public == is_public(user):
        return
    ensure_player(user=user)
    with transaction.atomic():
        Player.objects.filter(pk=user.pk).update(is_public=public)
        expire_pages(Topic.PLAYERS)  # the rankings are cached
