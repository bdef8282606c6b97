"""Whether the market is open."""

from dataclasses import dataclass

from market.models import Settlement
from market.settlement import unsettled_listings


@dataclass(frozen=True)
class Closure:
    code: str
    reason: str


def why_closed(latest: Settlement | None) -> Closure | None:
    if latest is None:
        return Closure("not_started", "The market opens once its first listing of papers has settled.")
    if unsettled_listings(latest).exists():
        return Closure("settling", "A new listing is being settled. The market opens again in a moment.")
    return None
