"""Turning stored integers into exact decimals, and into the two decimals that people see."""

from decimal import ROUND_HALF_UP, Decimal

from market.constants import CREDIT, PRICE_UNIT

_CENT = Decimal("0.01")


def as_credits(money: int) -> Decimal:
    return Decimal(money) / CREDIT


def as_price(price: int) -> Decimal:
    return Decimal(price) / PRICE_UNIT


def to_price(value: Decimal | int | str) -> int:
    return round(Decimal(value) * PRICE_UNIT)


def to_cents(money: int) -> int:
    """Still in stored units, rounded as `show_credits` rounds."""
    return int(as_credits(money).quantize(_CENT, ROUND_HALF_UP) * CREDIT)


def show_credits(money: int) -> str:
    return show_number(as_credits(money))


def show_price(price: int) -> str:
    return show_number(as_price(price))


def show_shares(shares: int) -> str:
    return "1 share" if shares == 1 else f"{shares:,} shares"


def show_number(value: Decimal) -> str:
    rounded = value.quantize(_CENT, ROUND_HALF_UP)
    return f"{'−' if rounded < 0 else ''}{abs(rounded):,}"


def percent_change(before: int, after: int) -> Decimal | None:
    return Decimal(100 * (after - before)) / before if before else None
