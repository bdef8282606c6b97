"""How often a chart's sentence calls noise a trend, and how often it sees a real one.

    python -m benchmarks.phrases LISTING.jsonl…

Give it real listings. It draws phrases from their abstracts, and judges each on listings that have been
shuffled in two ways: papers among the days, and whole days, which keeps their bursts and their mix of fields.
"""

import argparse
import random
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path

import numpy as np

from papers import formats
from papers.phrases import chance
from papers.phrases.findings import MOVES, finding_of
from papers.phrases.points import Point, pooled
from papers.phrases.smoothing import smoothing_for
from papers.records import Record
from papers.search.folding import stems

SIZES = [(10, 30), (30, 100), (100, 1000), (1000, 10**9)]  # papers that use a phrase
PHRASES_OF_A_SIZE = 250
SHUFFLES = 20


def read(paths):
    for path in paths:
        with path.open("rb") as stream:
            yield from (item for item in formats.read(stream) if isinstance(item, Record))


def phrases_by_size(records):
    """Of one or two words, each as the places of its papers."""
    using = defaultdict(list)
    for place, record in enumerate(records):
        words = stems(record.abstract)
        for phrase in dict.fromkeys([*words, *map(" ".join, pairwise(words))]):
            using[phrase].append(place)
    for low, high in SIZES:
        found = [places for places in using.values() if low <= len(places) < high]
        yield low, random.sample(found, min(len(found), PHRASES_OF_A_SIZE))


def trials(places, day_of, days, generator):
    sizes = np.bincount(day_of)
    counts = np.bincount(day_of[places], minlength=len(days))
    doubling = np.linspace(0.5, 1, len(days))
    yield "as they came", counts, sizes
    for _ in range(SHUFFLES):
        order = generator.permutation(len(days))
        yield "papers shuffled", generator.multivariate_hypergeometric(sizes, len(places)), sizes
        yield "days shuffled", counts[order], sizes[order]
        yield "a doubling planted", generator.binomial(counts[order], doubling), sizes[order]


def share_inside_band(points):
    rate, uneven = pooled(points).per_thousand, chance.unevenness(points)
    [windows] = smoothing_for([point.day for point in points]).runs
    bands = [chance.band(pooled(points[window]), uneven) for window in windows]
    return sum(low <= rate <= high for low, high in bands) / len(bands)


def report(name, records, generator):
    days = sorted({record.day for record in records})
    day_of = np.array([days.index(record.day) for record in records])
    print(f"\n{name}: {len(records):,} papers in {len(days)} listings. Called a rise or a fall:")
    for low, phrases in phrases_by_size(records):
        tried, moved, inside = Counter(), Counter(), []
        for places in phrases:
            for kind, counts, sizes in trials(places, day_of, days, generator):
                points = list(map(Point, days, counts.tolist(), sizes.tolist()))
                tried[kind] += 1
                moved[kind] += finding_of(points).verdict in MOVES
                if kind == "days shuffled":
                    inside.append(share_inside_band(points))
        if phrases:
            shares = "; ".join(f"{kind} {moved[kind] / tried[kind]:.1%}" for kind in tried)
            band = f"the band holds the mean {np.mean(inside):.0%}"
            print(f"{len(phrases):4} phrases in {low:4}+ papers: {shares}; {band}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("listings", nargs="+", type=Path)
    records = list(read(parser.parse_args().listings))
    random.seed(1)
    generator = np.random.default_rng(1)
    report("All of arXiv", records, generator)
    for archive in ("cs", "astro-ph"):
        report(archive, [each for each in records if each.categories[0].startswith(f"{archive}.")], generator)


if __name__ == "__main__":
    main()
