"""Builds a large site from listing files, and prints each figure beside its baseline.

    python -m benchmarks.speed FILE… [--postgres postgres://postgres@127.0.0.1/postgres]

Building is what times the import. With --keep, a later run reuses the sites, and needs no files.
Without either, it repeats the sample edition's few papers, whose figures mean little.
On PostgreSQL it makes, and drops, databases whose names start with speed_.
"""

import argparse
import shutil
import tempfile
from pathlib import Path

from benchmarks.speed import backups, books, crowd, pages, picks, weight
from benchmarks.speed.building import Bench, ensure_built
from benchmarks.speed.corpus import corpus_in, count_papers
from benchmarks.speed.sites import Site
from benchmarks.speed.timing import heading

ROWS = {
    "pages": pages.time_pages,
    "labs": pages.time_labs,
    "morning": pages.time_morning,
    "picks": picks.time_picks,
    "picks-night": picks.time_a_night,
    "trade": pages.time_trades,
    "settlement": books.time_settlement,
    "crowd": crowd.run_crowd,
    "weight": weight.weigh_pages,
    "growth": books.weigh_a_year,
    "restore": backups.time_restore,
}


def read_options():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", metavar="FILE", nargs="*", type=Path)
    parser.add_argument("--postgres", metavar="URL", help="also run on this server")
    parser.add_argument("--no-sqlite", action="store_true")
    parser.add_argument("--papers", type=int, default=200_000)
    parser.add_argument("--players", type=int, default=100_000, help="a tenth of them for the year's growth")
    parser.add_argument("--rows", nargs="*", choices=ROWS, default=list(ROWS))
    parser.add_argument("--keep", metavar="FOLDER", type=Path, help="keep the sites here")
    parser.add_argument("--drop", action="store_true", help="drop the kept sites at the end")
    parser.add_argument("--port", type=int, default=8230, help="this one and the next")
    return parser.parse_args()


def run(options, work, corpus, postgres):
    large = Site(work, f"large_{options.papers}", postgres, options.port)
    small = Site(work, f"small_{options.papers}", postgres, options.port + 1)
    bench = Bench(corpus, large, small, options.players)
    title = f"{'PostgreSQL' if postgres else 'SQLite'}, {count_papers(corpus.large):,} papers"
    try:
        heading(f"{title}: ours, the baseline, their ratio and its target")
        ensure_built(bench)
        for row in options.rows:
            heading(f"{title}: {row}")
            ROWS[row](bench)
    finally:
        if options.drop or not options.keep:
            large.drop()
            small.drop()


def main():
    options = read_options()
    work = (options.keep or Path(tempfile.mkdtemp(prefix="peerrev-speed-"))).resolve()
    try:
        corpus = corpus_in(work, sources=options.files, papers=options.papers)
        if not options.no_sqlite:
            run(options, work, corpus, None)
        if options.postgres:
            run(options, work, corpus, options.postgres)
    finally:
        if not options.keep:
            shutil.rmtree(work)


main()
