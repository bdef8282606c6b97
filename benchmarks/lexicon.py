"""Makes papers/data/lexicon.txt from the papers of the site that PEERREV_DATA_DIR or DATABASE_URL names.

    python -m benchmarks.lexicon

The index does not depend on it, but the keys of phrases do, so make it anew only with a reason.
"""

import math
import os
import re
import textwrap
from collections import Counter, defaultdict
from itertools import pairwise

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "peerrev.settings")
django.setup()

from papers.models import Paper  # noqa: E402
from papers.search.folding import stems  # noqa: E402
from papers.search.lexicon import FUNCTION_WORDS, GREEK_LETTERS, PATH  # noqa: E402

FEWEST_PAPERS = 8
ENDINGS = {"al", "ed", "er", "ing", "ity", "ly", "ment", "tion", "tor"}
ALWAYS = {"online": ("on", "line"), "email": ("e", "mail")}  # now seldom hyphenated
HYPHENATED = re.compile(r"[A-Za-z0-9]+(?:[-‐–][A-Za-z0-9]+)+")


def count(texts):
    """In how many papers each word stands, each pair of words, and each run of hyphenated words."""
    words, pairs, runs = Counter(), Counter(), Counter()
    for text in texts:
        tokens = stems(text)
        words.update(set(tokens))
        pairs.update(set(pairwise(tokens)))
        found = set()
        for parts in (re.split("[-‐–]", run) for run in HYPHENATED.findall(text)):
            inner = [pair for pair in pairwise(parts) if FUNCTION_WORDS.isdisjoint(map(str.lower, pair))]
            for some in [*inner, parts][: None if len(parts) <= 4 else -1]:
                found.add((stems("".join(some))[0], tuple(stems(" ".join(some)))))
        runs.update(found)
    return words, pairs, runs


def is_compound(word, parts, hyphenated, words, pairs):
    if any(left[-1].isdigit() and right[0].isdigit() for left, right in pairwise(parts)):
        return False
    if len(parts) > 2:
        return hyphenated >= 20 or (hyphenated >= 3 and words[word] > 0 and len(word) > 6)
    if len(word) <= 3:
        return word in ("1d", "2d", "3d", "4d")
    if FUNCTION_WORDS.intersection(parts) or min(map(len, parts)) == 1:  # mostly meant as one word?
        is_rival = words[word] > 30 * hyphenated
        return (
            parts[0] != "a"
            and hyphenated >= (3 if words[word] else 6)
            and 2 * hyphenated >= pairs[parts]
            and not is_rival
        )
    if word != "".join(parts) and hyphenated >= FEWEST_PAPERS:  # its pieces' stems do not spell it
        return True
    are_words = min(words[part] for part in parts) >= 20
    is_line_break = parts[1] in ENDINGS or (words[word] > 100 * hyphenated and not are_words)
    is_attested = hyphenated >= 2 or are_words
    return words[word] > 0 and is_attested and not is_line_break


def compounds(words, pairs, runs):
    found = dict(ALWAYS)
    for (word, parts), hyphenated in sorted(runs.items(), key=lambda run: (-run[1], run[0])):
        if word not in GREEK_LETTERS and is_compound(word, parts, hyphenated, words, pairs):
            found.setdefault(word, parts)

    def smallest(parts):
        return [piece for part in parts for piece in (smallest(found[part]) if part in found else [part])]

    return {word: smallest(parts) for word, parts in found.items()}


def main():
    texts = [
        f"{title}. {abstract}" for title, abstract in Paper.objects.values_list("title_text", "abstract_text")
    ]
    words, pairs, runs = count(texts)
    by_share = defaultdict(list)
    for word, papers in sorted(words.items()):
        if papers >= FEWEST_PAPERS and word.isascii() and not word.isdigit():
            by_share[round(2 ** (round(2 * math.log2(papers / len(texts))) / 2) * 1_000_000)].append(word)
    lines = [f"# Counted in {len(texts):,} papers of arXiv (CC0 metadata). See papers/search/lexicon.py."]
    for share in sorted(by_share, reverse=True):
        lines += [f"{share}: {line}" for line in textwrap.wrap(" ".join(by_share[share]), 100)]
    lines += [" ".join([word, *parts]) for word, parts in sorted(compounds(words, pairs, runs).items())]
    PATH.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
