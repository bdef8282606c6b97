"""Readers with libraries."""

import random
import time

from accounts.models import User
from benchmarks.speed.inside.people import analyse
from papers.library.models import SavedPaper
from papers.models import Entry, Paper
from papers.picks.corpus import refresh_background
from papers.picks.examples import Examples
from papers.picks.gathering import gather
from papers.picks.models import Interest
from papers.records import Kind
from peerrev.core.bulk_insert import insert_rows

PAPERS = 100  # a reader, from three categories


def give_library(handle):
    _save([User.objects.get(username=handle).pk])


def add_readers(count):
    """Ten have each library, since finding interests is slow. Ranking shares no work between them."""
    first = User.objects.latest("id").id + 1
    ids = range(first, first + count)
    insert_rows(User, [{"id": key, "username": f"picky{key}", "password": "!" * 88} for key in ids])
    originals = ids[: max(count // 10, 1)]
    _save(originals)
    analyse()
    refresh_background()
    began = time.process_time()
    for user_id in originals:
        gather(Examples.of(user_id))
    seconds = (time.process_time() - began) / len(originals)
    for model, fields in (SavedPaper, ["paper_id"]), (Interest, ["words", "members"]):
        for at, original in enumerate(originals):
            rows = list(model.objects.filter(user=original).order_by("id").values(*fields))
            copies = ids[at + len(originals) :: len(originals)]
            insert_rows(model, [row | {"user_id": user_id} for user_id in copies for row in rows])
    analyse()
    return seconds


def _save(user_ids):
    listed = {}
    for category, key in Entry.objects.filter(kind=Kind.NEW).values_list("category", "paper"):
        listed.setdefault(category, []).append(key)
    large = sorted(category for category, keys in listed.items() if len(keys) >= PAPERS) or sorted(listed)
    for user_id in user_ids:
        draw = random.Random(user_id)
        keys = sorted({key for category in draw.choices(large, k=3) for key in listed[category]})
        chosen = draw.sample(keys, min(PAPERS, len(keys)))
        insert_rows(SavedPaper, [{"user_id": user_id, "paper_id": key} for key in chosen])


def large_bibliography(count):
    """BibTeX entries that the site does not hold, with the words of some that it does."""
    papers = Paper.objects.order_by("id").values_list("title_text", "abstract_text")[:count]
    plain = str.maketrans("", "", "{}\\$%@")
    return "".join(
        f"@article{{k{n}, title={{{title.translate(plain)}, part {n}}}, "
        f"abstract={{{abstract.translate(plain)}}}}}\n"
        for n, (title, abstract) in enumerate(papers)
    )
