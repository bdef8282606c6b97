"""Phrases that commands and the log share."""

from datetime import date

from market.models import Settlement


def span_of_listings(days: list[date]) -> str:
    return (
        f"the listing of {days[0]}" if len(days) == 1 else f"{len(days):,} listings, {days[0]} to {days[-1]}"
    )


def what_settled(settlements: list[Settlement]) -> str:
    days = [settlement.day for settlement in settlements]
    return f"Settled {span_of_listings(days)}." if days else "Nothing new to settle."
