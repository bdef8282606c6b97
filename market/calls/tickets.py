"""What the ticket for a call shows one player."""

from dataclasses import dataclass, field
from uuid import uuid4

from accounts.models import User
from accounts.restrictions import why_barred_from_trading
from market.amounts import show_credits
from market.call_terms import LEAST_STAKE, MOST_OPEN_CALLS
from market.calls.calling import open_call_on
from market.calls.quotes import Quote
from market.constants import CREDIT, GRANT
from market.hours import Closure, why_closed
from market.models import Call, Player
from market.settlements.settling import latest_settlement

USUAL_STAKE = 50


@dataclass(frozen=True)
class Ticket:
    quote: Quote
    closure: Closure | None
    cash: int = GRANT
    open_call: Call | None = None  # hers, on this phrase
    obstacle: str | None = None  # why she can make no call at all
    key: str = field(default_factory=lambda: uuid4().hex)

    @property
    def usual_stake(self) -> int:
        return min(USUAL_STAKE, self.cash // CREDIT)


def ticket_for(quote: Quote, user: User | None) -> Ticket:
    closure = why_closed(latest_settlement())
    if user is None:
        return Ticket(quote, closure)
    cash = next(iter(Player.objects.filter(pk=user.pk).values_list("cash", flat=True)), GRANT)
    return Ticket(quote, closure, cash, open_call_on(quote.phrase, player_id=user.pk), _obstacle(user, cash))


def _obstacle(user: User, cash: int) -> str | None:
    if barred := why_barred_from_trading(user):
        return barred
    if Call.objects.open().filter(player=user.pk).count() >= MOST_OPEN_CALLS:
        return (
            f"You have {MOST_OPEN_CALLS} open calls, which is the most. You can make another when one ends."
        )
    if cash < LEAST_STAKE * CREDIT:
        return (
            f"The smallest stake is {LEAST_STAKE} and you have {show_credits(cash)}. Sell some shares first."
        )
    return None
