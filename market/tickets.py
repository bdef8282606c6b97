"""What the trade ticket shows."""

import secrets
from dataclasses import dataclass, field

from accounts.models import User
from accounts.refusals import Refusal
from accounts.standing import why_barred_from_trading
from market import pricing
from market.constants import GRANT
from market.earnings import royalties_of
from market.history import Path, recent_path
from market.hours import Closure, why_closed
from market.models import Holding, Settlement, Side, Word
from market.portfolios import cash_of
from market.settlement import latest_settlement
from market.trading import check_cash, quote_order

USUAL_SHARES = 10


@dataclass(frozen=True)
class Offer:
    """One side of the ticket: a quote, or why there is none."""

    quote: pricing.Quote | None = None
    refusal: str = ""


@dataclass(frozen=True)
class Ticket:
    word: Word
    path: Path
    latest: Settlement | None
    closure: Closure | None
    barred: str | None
    cash: int
    holding: Holding | None
    latest_royalty: int
    key: str = field(default_factory=lambda: secrets.token_urlsafe(16))

    def offer(self, side: str, shares: int) -> Offer:
        try:
            quote = quote_order(
                word=self.word, side=side, shares=shares, holding=self.holding, latest=self.latest
            )
            check_cash(word=self.word, quote=quote, cash=self.cash)
        except Refusal as refusal:
            return Offer(refusal=str(refusal))
        return Offer(quote)

    def limit_for(self, side: str, shares: int, seen_price: int) -> int | None:
        """Just beyond the quote at the price that the reader saw, whatever number they have typed since."""
        if side == Side.BUY:
            shares = min(shares, pricing.largest_buy(seen_price))
            return pricing.quote_buy(seen_price, max(shares, 1)).web_limit
        fresh = self.holding.fresh(self.latest) if self.holding else pricing.NOTHING_FRESH
        return max(pricing.quote_sell(seen_price, shares, fresh).web_limit, 1)


def ticket_for(word: Word, user: User | None) -> Ticket:
    latest = latest_settlement()
    paid = royalties_of(user, since=latest.day, word=word) if user and latest else []
    return Ticket(
        word=word,
        path=recent_path(word),
        latest=latest,
        closure=why_closed(latest),
        barred=why_barred_from_trading(user) if user else None,
        cash=cash_of(user) if user else GRANT,
        holding=Holding.objects.filter(player=user.pk, word=word).first() if user else None,
        latest_royalty=sum(royalty.amount for royalty in paid),
    )
