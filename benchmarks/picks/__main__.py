"""Measures the site's own ranking against curated reading lists, beside arxiv-sanity-lite's method.

    python -m benchmarks.picks LISTS.jsonl.gz LISTING…

Each line of LISTS has `library`, the papers that a list held before the listings (title, abstract and
authors; oldest first), and `later`, the ids that it went on to take from them.
With --keep, a later run reuses the imported listings, and needs none.
"""

import argparse
import gzip
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import django

ROWS = ("lists", "baseline", "dislikes", "one-listing", "authors")

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
parser.add_argument("lists", type=Path)
parser.add_argument("listings", nargs="*", type=Path)
parser.add_argument("--keep", metavar="FOLDER", type=Path, help="keep the site here")
parser.add_argument("--rows", nargs="*", choices=ROWS, default=ROWS)
parser.add_argument("--tuning", action="store_true", help="only the even lists, to keep the odd for a check")
options = parser.parse_args()

with tempfile.TemporaryDirectory(prefix="peerrev-picks-") as scratch:
    os.environ.update(
        DJANGO_SETTINGS_MODULE="peerrev.settings",
        PEERREV_DATA_DIR=str(options.keep or scratch),
        PEERREV_SAMPLE="",
        DATABASE_URL="",
        REDIS_URL="",
    )
    if options.listings:
        command = [sys.executable, "-m", "peerrev", "import_papers", *options.listings]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    django.setup()
    from benchmarks.picks import quality

    with gzip.open(options.lists, "rt", encoding="utf-8") as lines:
        quality.report([json.loads(line) for line in lines], rows=options.rows, tuning_only=options.tuning)
