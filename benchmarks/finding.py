"""How often a search finds the paper that was meant, in the order of the search page.

    python -m benchmarks.finding [--papers 1000] [--oldest]

It uses the database that PEERREV_DATA_DIR or DATABASE_URL names, and exits with 1 if a target is missed.
"""

import argparse
import os
import random
import re
import sys
from itertools import pairwise

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "peerrev.settings")
django.setup()

from papers.listings import PAGE_SIZE  # noqa: E402
from papers.models import Paper  # noqa: E402
from papers.search import InvalidQuery, read_search, search_page  # noqa: E402
from papers.search.instead import instead_of  # noqa: E402
from papers.search.lexicon import FUNCTION_WORDS  # noqa: E402


def pairs_in(paper):
    return list(pairwise(re.findall(r"[^\W_][^\s:,;?()]*", paper.title_text)))


def any_two_words(paper, draw):
    return " ".join(draw.choice(pairs_in(paper) or [()]))


def two_content_words(paper, draw):
    pairs = [pair for pair in pairs_in(paper) if FUNCTION_WORDS.isdisjoint(map(str.lower, pair))]
    return " ".join(draw.choice(pairs or [()]))


def two_words_with_a_typo(paper, draw):
    words = two_content_words(paper, draw).split()
    if not words or not (word := max(words, key=len)).isalpha() or len(word) < 6:
        return ""
    at = draw.randrange(1, len(word) - 1)
    middle = draw.choice(["", word[at] * 2, draw.choice("aeiourstn")]) + word[at + 1]
    slip = word[:at] + draw.choice([middle, middle, word[at + 1] + word[at]]) + word[at + 2 :]
    return " ".join(slip if each == word else each for each in words) if slip != word else ""


def a_sentence_and_a_stray_word(paper, draw):
    sentences = [each for each in paper.abstract_text.split(". ") if 12 <= len(each.split()) <= 40]
    return f"papers showing roughly {draw.choice(sentences)}" if sentences else ""


# What is typed, how high the paper must come, the target, and what part of the papers are tried.
TRIALS = {
    "two adjacent title words, neither like 'of'": (two_content_words, PAGE_SIZE, 0.95, 1),
    "any two adjacent title words, even 'of the'": (any_two_words, PAGE_SIZE, None, 1),
    "the title as typed, with its TeX": (lambda paper, draw: paper.title, 1, 0.999, 1),
    "the title as shown": (lambda paper, draw: paper.title_text, 1, 0.999, 1),
    "two title words with a typo": (two_words_with_a_typo, PAGE_SIZE, None, 4),
    "a sentence of the abstract, and stray words": (a_sentence_and_a_stray_word, PAGE_SIZE, None, 10),
    "the abstract": (lambda paper, draw: paper.abstract, 1, None, 10),
}


def first_page(text):
    try:
        search = read_search({"q": text, "sort": "best"})
    except InvalidQuery:
        return []
    found = search_page(search, columns=("id", "title_text"))
    if not found.papers and (instead := instead_of(search, found, columns=("id",))):
        found = instead.results
    return [paper.id for paper in found.papers]


def main(options):
    keys = list(Paper.objects.visible().order_by("id").values_list("id", flat=True))
    among = keys[: len(keys) // 10] if options.oldest else keys
    drawn = random.Random(1).sample(among, min(options.papers, len(among)))
    print(f"{len(drawn):,} of {len(keys):,} papers")
    all_hold = True
    for name, (typed_for, place, target, one_in) in TRIALS.items():
        draw, tried, misses = random.Random(2), 0, []
        for key in drawn[::one_in] if options.only in name else []:
            if text := typed_for(Paper.objects.get(id=key), draw):
                tried += 1
                misses += [] if key in first_page(text)[:place] else [text[:60]]
        if tried:
            share = 1 - len(misses) / tried
            all_hold &= share >= (target or 0)
            goal = f", target {target:.1%}" if target else ""
            print(f"{name}: in the first {place} for {share:.2%} of {tried:,}{goal}. Missed: {misses[:4]}")
    return all_hold


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--papers", type=int, default=1000)
    parser.add_argument("--oldest", action="store_true", help="draw them from the oldest tenth")
    parser.add_argument("--only", default="", metavar="TEXT", help="the trials that have this in their name")
    sys.exit(not main(parser.parse_args()))
