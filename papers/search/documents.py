"""A paper as the index sees it: tokens between spaces, kept in `Paper.search_text`.

    black hole _ we study … _ +black +hole @ann @lee _ lee.ann lee.ann. lee_a

The title and the abstract come first, then the title again for `title:`, then each author's words, then the
keys of their names. A gap stops a phrase from running on into the next field or name.
"""

from collections import Counter
from collections.abc import Sequence

from papers.search.folding import plain_words, stems
from papers.search.names import read_name

GAP = "_"
IN_TITLE = "+"
IN_NAME = "@"

# PostgreSQL remembers only so much of a document. SQLite is given no more, so that the two agree.
MOST_REPEATS = 250
LAST_POSITION = 16_000
MOST_BYTES = 500_000


def search_text(*, title: str, abstract: str, authors: Sequence[str]) -> str:
    title_words = stems(title)
    tokens = [*title_words, GAP, *stems(abstract), GAP, *(IN_TITLE + word for word in title_words)]
    keys: set[str] = set()
    for author in authors:
        tokens += [*name_tokens(author), GAP]
        keys |= name_keys(author)
    text = " ".join([*_within_limits(tokens), *sorted(keys)])
    return text.encode()[:MOST_BYTES].decode(errors="ignore")


def name_tokens(name: str) -> list[str]:
    return [IN_NAME + word for word in plain_words(name)]


def name_keys(name: str) -> set[str]:
    person = read_name(name)
    return person.keys if person else set()


def _within_limits(tokens: list[str]) -> list[str]:
    """Past a limit, a word can still be found, though not as part of a phrase."""
    if len(tokens) <= LAST_POSITION and len(tokens) - len(set(tokens)) < MOST_REPEATS:
        return tokens
    seen: Counter[str] = Counter()
    kept = []
    for position, token in enumerate(tokens):
        seen[token] += 1
        if position < LAST_POSITION:
            kept.append(token if seen[token] <= MOST_REPEATS else GAP)
        elif seen[token] == 1:
            kept += [GAP, token]
    return kept
