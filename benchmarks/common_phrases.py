"""Phrases to call, for benchmarks.calls and benchmarks.lines."""

import re
from collections import Counter

from papers.search.lexicon import FUNCTION_WORDS
from papers.search.phrases import read_phrase


def common_phrases(abstracts, *, used_by):
    """Those of one to three words that this many use, and that neither begin nor end with a function word."""
    counts = Counter()
    for abstract in abstracts:
        words = re.findall(r"[a-z]{2,}", abstract.lower())
        runs = (words[at : at + length] for length in (1, 2, 3) for at in range(len(words)))
        counts.update({" ".join(run) for run in runs if not {run[0], run[-1]} & FUNCTION_WORDS})
    texts = sorted(text for text, count in counts.items() if count >= used_by)
    return list(dict.fromkeys(map(read_phrase, texts)))
