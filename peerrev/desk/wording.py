from datetime import date


def span_of_listings(days: list[date]) -> str:
    return (
        f"the listing of {days[0]}" if len(days) == 1 else f"{len(days):,} listings, {days[0]} to {days[-1]}"
    )
