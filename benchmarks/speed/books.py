"""Settling very many players, and how much the database grows."""

from statistics import median

from benchmarks.speed.building import facts
from benchmarks.speed.corpus import count_papers
from benchmarks.speed.timing import compare

LISTINGS_A_YEAR = 255
MARKS_KEPT = 30  # those of older listings are deleted


def time_settlement(bench):
    with bench.large.copy() as site:
        times = site.call("books.time_settlements", bench.players, bench.corpus.spare[:3])
    work = f"settling {bench.players:,} players, {times['holdings']:,} holdings"
    compare(work, median(times["ours"]), median(times["plain"]), 4)


def weigh_a_year(bench):
    players, files = bench.players // 10, bench.corpus.large
    with bench.small.copy() as site:
        added = site.call("books.weigh_players", players, bench.corpus.spare)
    parts = {
        f"papers, {count_papers(files) // len(files):,} a listing, with their index and counts": (
            facts(bench.large)["bytes_a_listing"] * LISTINGS_A_YEAR
        ),
        f"{players:,} accounts with ten holdings each": added["joining"],
        "their royalties and worths": added["settlement"] * LISTINGS_A_YEAR,
        "one trade each at every listing": added["trade"] * LISTINGS_A_YEAR,
        "100 papers marked read by each at every listing": added["mark"] * MARKS_KEPT,
    }
    for part, size in [*parts.items(), (f"a year of {LISTINGS_A_YEAR} listings", sum(parts.values()))]:
        print(f"{part:61} {size / 1e6:7,.0f} MB", flush=True)
