"""How easily chance would explain a rise. Papers are counted by their primary category."""

import math
from collections import Counter, defaultdict

SMALLEST_STRATUM = 60  # papers


def recent_shares(recent: Counter[str], earlier: Counter[str]) -> dict[str, float]:
    """The share of each category's papers that is recent. Small ones pool by archive, and then together."""
    sizes = recent + earlier
    archives: Counter[str] = Counter()
    for category, size in sizes.items():
        if size < SMALLEST_STRATUM:
            archives[category.partition(".")[0]] += size
    strata = defaultdict(list)
    for category, size in sizes.items():
        archive = category.partition(".")[0]
        pool = f"{archive}.*" if archives[archive] >= SMALLEST_STRATUM else "*"
        strata[category if size >= SMALLEST_STRATUM else pool].append(category)
    return {
        category: sum(recent[member] for member in members) / sum(sizes[member] for member in members)
        for members in strata.values()
        for category in members
    }


def chance_of(recent: Counter[str], earlier: Counter[str], share: dict[str, float]) -> float:
    """A one-sided binomial test: are a term's papers recent more often than others of their categories?"""
    uses = earlier + recent
    total = uses.total()
    expected = sum(share[category] * count for category, count in uses.items()) / total
    if expected >= 1:
        return 1
    return sum(
        math.exp(
            math.lgamma(total + 1) - math.lgamma(hits + 1) - math.lgamma(total - hits + 1)
            + hits * math.log(expected) + (total - hits) * math.log1p(-expected)
        )
        for hits in range(recent.total(), total + 1)
    )  # fmt: skip
