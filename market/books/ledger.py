"""Moving credits.

A player's cash is the sum of their transfers. The house keeps no running balance, so it is no hot row.
Royalties and winnings, which are too many to post one by one, are written in bulk by the settlement.
"""

from collections.abc import Iterable

from django.db import transaction

from accounts.models import User
from market.constants import GRANT
from market.models import Call, Player, Trade, Transfer

_BATCH = 500


def post(player: Player, *transfers: Transfer) -> None:
    """Record transfers and update the cash of a player who is locked."""
    moving = [transfer for transfer in transfers if transfer.amount]
    for transfer in moving:
        transfer.player = player
        player.cash += transfer.amount
    Transfer.objects.bulk_create(moving)
    player.save(update_fields=["cash"])


def post_each(transfers: Iterable[Transfer]) -> None:
    """The same for many players, all locked. Transfers of one player must share one `Player`."""
    moving = [transfer for transfer in transfers if transfer.amount]
    for transfer in moving:
        transfer.player.cash += transfer.amount
    Transfer.objects.bulk_create(moving, _BATCH)
    Player.objects.bulk_update([transfer.player for transfer in moving], ["cash"], _BATCH)


def has_play_begun() -> bool:
    """Once anyone has traded or called, no settlement can be taken back."""
    return Trade.objects.exists() or Call.objects.exists()


def ensure_player(*, user: User) -> Player:
    """The user's player, made with its grant when the market first needs it."""
    if player := Player.objects.filter(pk=user.pk).first():
        return player
    with transaction.atomic():
        player, is_new = Player.objects.get_or_create(user=user)
        if is_new:
            post(player, Transfer(kind=Transfer.Kind.GRANT, amount=GRANT))
    return player
