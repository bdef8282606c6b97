from market.models import Settlement
from market.settlement import settle_listings


def settle_and_open() -> list[Settlement]:
    """What follows every import and every fetch."""
    return settle_listings()
