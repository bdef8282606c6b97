"""Building the two sites, which is also the timing of the import."""

import json
from collections import Counter
from dataclasses import dataclass, replace

from benchmarks.speed.corpus import Corpus, count_papers, papers_in, search_words
from benchmarks.speed.sites import Site
from benchmarks.speed.timing import compare


@dataclass(frozen=True)
class Bench:
    corpus: Corpus
    large: Site
    small: Site
    players: int


def facts(site):
    """Its people, its tradable words, and what to read and search for."""
    return json.loads((site.folder / "facts.json").read_text())


def ensure_built(bench):
    for site, files in (bench.small, bench.corpus.small), (bench.large, bench.corpus.large):
        if not (site.folder / "facts.json").exists():
            _build(site, files, bench.corpus)


def _build(site, files, corpus):
    site.create()
    site.run("peerrev", "audit")  # makes the tables
    empty = site.call("books.size")
    run = site.run("peerrev", "import_papers", *files)
    raw = replace(site, name="raw")
    raw.create()
    baseline = raw.run("benchmarks.speed.raw_import", *files)
    raw.drop()
    compare(f"importing {count_papers(files):,} papers", run.seconds, baseline.seconds, 6)
    verdict = "holds" if run.megabytes < 300 else "MISSED"
    print(
        f"  its CPU {run.cpu_seconds:.0f} s; its peak memory {run.megabytes:.0f} MB; under 300 MB {verdict}"
    )
    listed = Counter(code for paper in papers_in(corpus.small[-1]) for code in paper["categories"])
    categories = [code for code, _ in listed.most_common(5)]
    rare, common = search_words(corpus.small)
    found = {"categories": categories, "rare": rare, "common": common}
    found["bytes_a_listing"] = (site.call("books.size") - empty) / len(files)
    found |= site.call("people.furnish", categories, rare)
    (site.folder / "facts.json").write_text(json.dumps(found))
