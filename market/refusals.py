"""Why the market says no. The codes are part of the API."""

from peerrev.core.refusals import Refusal


class UnknownWord(Refusal):
    code = "unknown_word"
    status = 404


class InvalidOrder(Refusal):
    code = "invalid"
    status = 400


class AccountBarred(Refusal):
    code = "account_barred"
    status = 403


class MarketClosed(Refusal):
    code = "market_closed"


class WordNotTrading(Refusal):
    code = "word_not_trading"


class PriceTooLow(Refusal):
    code = "price_too_low"


class OrderTooLarge(Refusal):
    code = "order_too_large"


class NotEnoughCash(Refusal):
    code = "not_enough_cash"


class NotEnoughShares(Refusal):
    code = "not_enough_shares"


class LimitPassed(Refusal):
    code = "limit_passed"


class KeyReused(Refusal):
    code = "key_reused"


class QuoteOutOfDate(Refusal):
    code = "quote_out_of_date"


class UnknownOrder(Refusal):
    code = "unknown_order"
    status = 404


class OrderEnded(Refusal):
    code = "order_ended"


class TooManyOrders(Refusal):
    code = "too_many_orders"


class InvalidReason(Refusal):
    code = "invalid"
    status = 400


class NothingToChange(Refusal):
    code = "nothing_to_change"


class NotReversible(Refusal):
    code = "not_reversible"
