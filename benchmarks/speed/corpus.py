"""Listing files for a site of any size: the given listings, over and over, under new ids and days."""

import json
import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date
from importlib import resources
from itertools import cycle
from pathlib import Path
from types import SimpleNamespace

from papers import formats, schedule
from papers.records import Record

FIRST_DAY = date(2020, 1, 6)
SPARE_LISTINGS = 5  # come after the site's newest, for the rows that import or settle more


@dataclass(frozen=True)
class Corpus:
    large: list[Path]
    small: list[Path]  # the newest tenth of `large`, so that the two sites show the same pages
    spare: list[Path]


def corpus_in(folder, *, sources, papers):
    folder = folder / f"listings-{papers}"
    if not folder.exists():
        _write(folder.with_suffix(".part"), _read(sources) if sources else _sample(), papers).rename(folder)
    files = sorted(folder.iterdir())
    large, spare = files[:-SPARE_LISTINGS], files[-SPARE_LISTINGS:]
    small, total = [], count_papers(large)
    while 10 * count_papers(small) < total:
        small.insert(0, large[-1 - len(small)])
    if len(small) > 1 and 5 * (count_papers(small) + count_papers(small[1:])) > total:
        del small[0]  # whichever is nearer to a tenth
    return Corpus(large, small, spare)


def count_papers(files):
    return sum(int(file.stem.split("_")[1]) for file in files)


def papers_in(file):
    with file.open("rb") as lines:
        return [json.loads(line) for line in lines]


def search_words(files):
    """The commonest word of five letters or more, and a rare one that just fills a page of results."""
    used_by = Counter()
    for file in files:
        for paper in papers_in(file):
            used_by.update(set(re.findall(r"(?<= )[a-z]{5,}(?= )", paper["abstract"])))
    return min(used_by, key=lambda word: (abs(used_by[word] - 31), word)), used_by.most_common(1)[0][0]


def _read(sources):
    days = defaultdict(list)
    for source in sources:
        with source.open("rb") as stream:
            for record in formats.read(stream):
                if isinstance(record, Record) and record.day:
                    days[record.day].append(record)
    if not days:
        raise SystemExit("These files hold no papers with a listing day.")
    return [days[day] for day in sorted(days)]


def _sample():
    """The sample edition's few papers: enough to see that the benchmark runs, and no more."""
    lines = (resources.files("peerrev.sample") / "data/papers.jsonl").read_text(encoding="utf-8").splitlines()
    return [[SimpleNamespace(**json.loads(line)) for line in lines]]


def _write(folder, listings, papers):
    folder.mkdir(parents=True, exist_ok=True)
    day, serials, spare = FIRST_DAY, Counter(), 0
    for records in cycle(listings):
        spare += serials.total() >= papers
        if spare > SPARE_LISTINGS:
            return folder
        month = f"{day:%y%m}"
        with (folder / f"{day}_{len(records)}.jsonl").open("w") as out:
            for record in records:
                serials[month] += 1
                paper = {
                    name: getattr(record, name) for name in ("title", "authors", "abstract", "categories")
                }
                print(json.dumps({"id": f"{month}.{serials[month]:05}", **paper, "date": str(day)}), file=out)
        day = schedule.next_weekday(day)
