"""Times a large import from its text to the first picks, and how long it keeps other writers waiting.

    PEERREV_DATA_DIR=… python -m benchmarks.library [--entries 10000] [--write FILE]

It adds a reader to the database that PEERREV_DATA_DIR or DATABASE_URL names, and removes her again. The file
is made from that site's papers, as Zotero would export them: a quarter with their arXiv ids, a quarter with
titles alone, and half changed into papers that the site does not hold. It exits with 1 on a missed target.
"""

import argparse
import os
import secrets
import sys
import time
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path
from unittest import mock

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "peerrev.settings")
django.setup()

from django.db import connection  # noqa: E402
from django.test import Client  # noqa: E402

from accounts.models import User  # noqa: E402
from accounts.tokens import issue_token  # noqa: E402
from papers.library import importing  # noqa: E402
from papers.library.bibtex.text import text_as_tex  # noqa: E402
from papers.models import Paper  # noqa: E402

MOST_SECONDS = 60  # to import and rank
LONGEST_TRANSACTION = 1  # seconds


def zotero_export(count):
    papers = Paper.objects.order_by("-id").only("arxiv_id", "title_text", "abstract_text", "authors")[:count]
    entries = []
    for number, paper in zip(range(count), cycle(papers)):
        is_held = number % 4 < 2 and number < len(papers)
        title = paper.title_text if is_held else f"{paper.title_text}, part {number}"
        fields = {
            "title": " ".join(
                f"{{{word}}}" if word.istitle() else word for word in text_as_tex(title).split()
            ),
            "abstract": text_as_tex(paper.abstract_text),
            "author": " and ".join(map(text_as_tex, paper.authors)),
            "year": "2021",
            "keywords": f"subject {number % 40}, keyword {number % 1500}",
            "annote": "Worth another look" * (number % 10 == 0),
            "note": f"arXiv:{paper.arxiv_id} [cs]" * (is_held and number % 4 == 0),
            "doi": f"10.1000/example.{number}" * (number % 4 == 3),
            "file": f"Full Text PDF:/home/reader/Zotero/storage/{number:08d}/paper.pdf:application/pdf",
        }
        lines = "".join(f"\t{name} = {{{value}}},\n" for name, value in fields.items() if value)
        entries.append(f"@article{{key{number},\n{lines}}}\n")
    return "\n".join(entries)


@contextmanager
def timed(name):
    """Gives a list that holds, afterwards, the seconds in all and those of the longest transaction."""
    set_autocommit, began, lengths, result = connection.set_autocommit, [], [], []

    def watching(autocommit, **options):
        set_autocommit(autocommit, **options)
        if autocommit and began:
            lengths.append(time.perf_counter() - began.pop())
        elif not autocommit:
            began.append(time.perf_counter())

    clock, cpu = time.perf_counter(), time.process_time()
    with mock.patch.object(connection, "set_autocommit", watching):
        yield result
    result += [time.perf_counter() - clock, max(lengths, default=0)]
    print(
        f"{name:24} {result[0]:6.2f} s, CPU {time.process_time() - cpu:6.2f} s;"
        f" {len(lengths):3} transactions, {sum(lengths):5.2f} s in all, longest {result[1]:.3f} s"
    )


def measure(user, text):
    client = Client(SERVER_NAME="localhost")
    client.force_login(user)
    token = {"Authorization": f"Bearer {issue_token(user=user, name='benchmark', can_trade=False)}"}
    with timed("import") as imported:
        source = importing.import_text(user=user, text=text)
    print(" ", importing.summarise(source))
    with timed("first picks") as ranked:
        assert client.get("/api/v1/me/picks/", headers=token).json()["results"]
    for path in ("/library/", "/library/?q=neural", "/library/?tag=subject+7", "/library/export.bib"):
        with timed(path):
            assert client.get(path).status_code == 200
    with timed("import again"):
        again = importing.import_text(user=user, text=text)
    assert importing.summarise(again).changes == 0
    with timed("undo") as undone:
        importing.undo_import(source=source)
    return imported[0] + ranked[0] <= MOST_SECONDS and max(imported[1], undone[1]) <= LONGEST_TRANSACTION


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--entries", type=int, default=10_000)
    parser.add_argument("--write", type=Path, help="only write the file, to try it by hand")
    arguments = parser.parse_args()
    text = zotero_export(arguments.entries)
    print(f"{arguments.entries:,} entries, {len(text) / 1e6:.1f} MB; {Paper.objects.count():,} papers")
    if arguments.write:
        arguments.write.write_text(text, encoding="utf-8")
        return 0
    user = User.objects.create(username=f"benchmark{secrets.token_hex(3)}")
    try:
        is_met = measure(user, text)
    finally:
        user.delete()
    print("Both targets are met." if is_met else "A target is missed.")
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
