"""Times the search page, and prints a digest of each query's results to compare two databases by.

    python -m benchmarks.search [--grow-to 200000] [--compare 2000]

It uses the database that PEERREV_DATA_DIR or DATABASE_URL names, which must hold imported papers.
`--grow-to` fills it with copies of them under earlier ids and days, so give it a scratch database.
"""

import argparse
import hashlib
import os
import random
import time
from datetime import timedelta

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "peerrev.settings")
django.setup()

from django.conf import settings  # noqa: E402
from django.db import connection  # noqa: E402
from django.test import Client  # noqa: E402

from papers.models import Paper  # noqa: E402
from papers.search import InvalidQuery, papers_matching, read_search, search_page  # noqa: E402
from papers.search.names import author_query  # noqa: E402

TIMED = [
    "zzyzx", "skyrmion", "entanglement", "model", "the", "neural network", '"black hole"', '"model the"',
    "diffusion -image", "-the", "superconduct*", "con*", "author:wang", 'author:"Wang, Wei"', "cat:cs.DC",
    "cat:grp_physics transformer", "finetuning", "state-of-the-art", "entanglment",
]  # fmt: skip
RUNS = 7


def grow(size):
    """Oldest first, as a site grows. Each copy is a year before the next."""
    originals = list(Paper.objects.exclude(day=None).order_by("id").values())
    for years in range(-(-size // len(originals)) - 1, 0, -1):
        copies = (
            Paper(
                **row
                | {
                    "id": row["id"] - years * 100_000_000,
                    "arxiv_id": f"{int(row['arxiv_id'][:2]) - years:02d}{row['arxiv_id'][2:]}",
                    "day": row["day"] - timedelta(days=364 * years),
                }
            )
            for row in originals
        )
        Paper.objects.bulk_create(copies, batch_size=500)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE" if connection.vendor == "sqlite" else "VACUUM ANALYZE")


def milliseconds(action):
    """The least on the clock, and the mean of this process's own, which holds better on a busy machine."""
    times, began = [], time.process_time()
    for _ in range(RUNS):
        start = time.perf_counter()
        action()
        times.append(1000 * (time.perf_counter() - start))
    return f"{min(times):6.1f} {1000 * (time.process_time() - began) / RUNS:6.1f}"


def time_pages():
    settings.RATE_LIMIT_SCALE = 0
    client = Client(headers={"Host": "localhost"})
    client.cookies["sessionid"] = "none"  # a cookie, so that no stored page is served
    middle = Paper.objects.exclude(day=None).order_by("day")[Paper.objects.count() // 2].day
    variants = {"newest": {"sort": "newest"}, "best": {}, "older half": {"until": str(middle)}}
    print(f"{Paper.objects.count():,} papers on {connection.vendor}; ms a page: least of {RUNS}, and CPU")
    print(f"{'':28}", *(f"{name:>13}" for name in variants), sep=" |")
    for text in TIMED:
        pages = [{"q": text} | more for more in variants.values()]
        assert all(client.get("/search/", page).status_code == 200 for page in pages)
        print(f"{text:28}", *(milliseconds(lambda p=p: client.get("/search/", p)) for p in pages), sep=" |")


def drawn_queries(count):
    draw = random.Random(1)
    keys = list(Paper.objects.order_by("id").values_list("id", flat=True))
    for _ in range(count):
        paper = Paper.objects.get(id=draw.choice(keys))
        words = draw.choice([paper.title_text, paper.abstract_text, paper.abstract]).split()
        start = draw.randrange(len(words))
        phrase, (a, b, c) = " ".join(words[start : start + draw.randint(2, 5)]), draw.choices(words, k=3)
        name = draw.choice(paper.authors or ["Nobody"])
        yield draw.choice(
            [a, f"{a} {b}", phrase, f'"{phrase}"', f'{a} -"{phrase}"', f"{a} OR {b} -{c}", f"{a[:5]}* {b}",
             f"title:{a}", f'abs:"{phrase}"', f"({a} {b}) OR ({c} -{b})",
             f"cat:{paper.categories[-1]} {a}", f'"{name}"', f"author:{name}",
             author_query(name)]
        )  # fmt: skip


def print_digests(count):
    for text in drawn_queries(count):
        keys = list(papers_matching(text).order_by("id").values_list("id", flat=True))
        try:
            pages = [search_page(read_search({"q": text, "sort": sort})) for sort in ("newest", "best")]
        except InvalidQuery:
            pages = []
        results = [keys, [[paper.id for paper in page.papers] for page in pages]]
        print(len(keys), hashlib.sha256(str(results).encode()).hexdigest()[:12], text, sep="\t")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--grow-to", type=int, metavar="PAPERS")
    parser.add_argument("--compare", type=int, metavar="QUERIES")
    options = parser.parse_args()
    if options.grow_to:
        grow(options.grow_to)
    if options.compare:
        print_digests(options.compare)
    else:
        time_pages()
