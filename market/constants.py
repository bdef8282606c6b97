"""The market's rules as numbers. docs/market.md gives the reasons."""

from datetime import time, timedelta
from decimal import Decimal

# SQLite has no exact decimals, so amounts are integers of these units.
CREDIT = 10**6  # money is in millionths of a credit
PRICE_UNIT = 10**9  # prices are in billionths

GRANT = 10_000 * CREDIT
DEPTH = 1_000_000  # in credits
FEE = Decimal("0.005")
WINDOW = 20  # listings
ROYALTY_FACTOR = 40
LOWEST_SETTLED_PRICE = PRICE_UNIT // 10
LOWEST_BUYING_PRICE = PRICE_UNIT
WEB_LIMIT_MARGIN = Decimal("0.01")  # how far past its quote the ticket lets a trade go
OPENING_LIMIT_MARGIN = Decimal("0.05")  # the same for an order left for the opening, when prices jump

CLOSES_EARLY_BY = timedelta(minutes=15)  # before arXiv's announcement
USUALLY_OPENS = time(0, 15)  # in New York: the feeds turn over at midnight, and take minutes to read
ORDER_LIFE = 20  # listings

MAX_OPEN_ORDERS = 50  # a player
MAX_KEY_LENGTH = 255
MAX_SHARES = 100_000_000  # an order; far above what any buy can reach
MAX_PRICE = 1_000_000 * PRICE_UNIT  # a limit price
