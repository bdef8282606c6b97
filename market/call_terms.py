"""What a call may stake, how it is decided, and what it pays. Imports no Django.

A line is a whole number of hundredths of a paper per 1,000, so that "exactly on the line" is exact.
"""

from decimal import Decimal

from market.constants import CREDIT

LEAST_STAKE, MOST_STAKE = 10, 200  # in whole credits
MOST_OPEN_CALLS = 10  # a player
WINNINGS = Decimal("1.9")  # times the stake
LINE_UNIT = 100_000  # the line at which every paper uses the phrase


def as_line(line: int) -> Decimal:
    """Per 1,000 papers, with two decimals."""
    return Decimal(line).scaleb(-2)


def outcome(*, side: str, line: int, papers: int, of: int) -> str:
    """The state that these counts give a call. With no papers at all there is no rate to judge."""
    if not of:
        return "void"
    excess = papers * LINE_UNIT - line * of
    if not excess:
        return "tied"
    return "won" if (excess > 0) == (side == "over") else "lost"


def payout(*, state: str, stake: int) -> int:
    """What a call in this state has paid, its stake included."""
    if state == "won":
        return int(stake * WINNINGS)
    return 0 if state in ("open", "lost") else stake


def is_a_stake(money: int) -> bool:
    return LEAST_STAKE * CREDIT <= money <= MOST_STAKE * CREDIT and money % CREDIT == 0


def fewest_for_over(*, line: int, of: int) -> int:
    return line * of // LINE_UNIT + 1


def most_for_under(*, line: int, of: int) -> int:
    return (line * of - 1) // LINE_UNIT
