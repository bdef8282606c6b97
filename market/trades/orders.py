"""Placing, cancelling and listing standing orders. `filling` tries them."""

from datetime import date

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from market import refusals
from market.amounts import show_price
from market.announcements import last_closed_for
from market.books.locks import lock_player, lock_word
from market.constants import LOWEST_BUYING_PRICE, MAX_OPEN_ORDERS, ORDER_LIFE
from market.models import Order, Settlement, Side, Word
from market.settlements.settling import latest_settlement
from market.trades.trading import admit, check_order, check_same_order
from papers.edition import is_live
from papers.schedule import previous_weekday


def place_order(*, user: User, word: Word, side: str, shares: int, limit_price: int, key: str) -> Order:
    """To be tried at each opening. It reserves nothing. A repeated key gives the first result."""
    check_order(side=side, shares=shares, limit_price=limit_price, key=key)
    if limit_price is None:
        raise refusals.InvalidOrder("A standing order needs a limit price.")
    check_limit(side=side, limit_price=limit_price)
    admit(user)
    with transaction.atomic():
        word = lock_word(word.id)  # an opening or a delisting must not miss the order
        player = lock_player(user.pk)
        if first := player.orders.filter(key=key).first():
            check_same_order(first, word=word, side=side, shares=shares, limit_price=limit_price)
            return first
        if word.state == Word.State.DELISTED:
            raise refusals.WordNotTrading(f"“{word}” is delisted, so it cannot be traded.")
        if player.orders.standing().count() >= MAX_OPEN_ORDERS:
            raise refusals.TooManyOrders(
                f"You have {MAX_OPEN_ORDERS} standing orders, the most allowed. Cancel one in your portfolio."
            )
        return player.orders.create(
            word=word, side=side, shares=shares, limit_price=limit_price, key=key, placed_after=_listing_now()
        )


def check_limit(*, side: str, limit_price: int) -> None:
    if side == Side.BUY and limit_price < LOWEST_BUYING_PRICE:
        raise refusals.PriceTooLow(
            f"No word can be bought below {show_price(LOWEST_BUYING_PRICE)}, so set a higher limit."
        )


@transaction.atomic
def cancel_order(*, user: User, order_id: int) -> Order:
    """Cancelling twice is no fault."""
    own = Order.objects.filter(player=user.pk, id=order_id)
    if not own.exists():
        raise refusals.UnknownOrder("You have no such order.")
    lock_player(user.pk)  # an opening must not fill it meanwhile
    own.end(Order.State.CANCELLED, "You cancelled it.")
    order = own.select_related("word").get()
    if order.state != Order.State.CANCELLED:
        raise refusals.OrderEnded(f"That order has {order.state} already, so it cannot be cancelled.")
    return order


def standing_orders(user: User) -> list[tuple[Order, int]]:
    """Oldest first, as they are tried, each with the number of listings that it has left."""
    orders = list(Order.objects.standing().filter(player=user.pk).select_related("word").order_by("id"))
    days = Settlement.objects.order_by("-day").values_list("day", flat=True)[:ORDER_LIFE]
    return [(order, ORDER_LIFE - sum(day > (order.placed_after or day) for day in days)) for order in orders]


def ended_orders(user: User, *, limit: int) -> list[Order]:
    """The latest to end comes first."""
    ended = Order.objects.filter(player=user.pk).exclude(state=Order.State.OPEN)
    return list(ended.select_related("word", "trade").order_by("-ended_at", "-id")[:limit])


def _listing_now() -> date | None:
    """On a site that is catching up, the listings that it missed must not age a new order."""
    days = [latest.day] if (latest := latest_settlement()) else []
    if is_live():
        days.append(previous_weekday(last_closed_for(timezone.now())))
    return max(days, default=None)
