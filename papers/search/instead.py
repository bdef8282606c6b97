"""What to offer when a search finds little or nothing. Watches, mutes and feeds never come here."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum

from papers.listings import PAGE_SIZE, papers_by_key
from papers.models import Paper
from papers.picks.nearest import nearest_papers
from papers.search import index, typos
from papers.search.documents import title_key
from papers.search.folding import plain_words, stems
from papers.search.lexicon import FUNCTION_WORDS, rarity_of
from papers.search.query import InvalidQuery, Query, parse_query, plain_text
from papers.search.results import Results, Search, search_page
from papers.search.syntax import Piece, pieces_of
from papers.search.terms import Words

LITTLE = 3  # fewer papers than this
SENTENCE = 6  # words
PART_OF_A_TITLE = 4  # words
MOST_WORDS_TRIED = 5


class Reason(StrEnum):
    SPELLING = "spelling"
    TITLE = "title"  # what looked like operators is part of a title
    NEAREST = "nearest"
    WORDS_APART = "words_apart"
    FEWER_WORDS = "fewer_words"


@dataclass(frozen=True)
class Instead:
    reason: Reason
    query: Query  # the search that was made instead; for the nearest papers, an empty one
    results: Results  # its first page


def instead_of(
    search: Search, found: Results, *, size: int = PAGE_SIZE, columns: tuple[str, ...] = ()
) -> Instead | None:
    """Takes a search and what `search_page` found for it."""
    if search.passage:
        return _nearest(search, found, size, columns)
    query = search.query
    if found.count >= LITTLE or search.after or query.days or not query.text:
        return None
    if any((title_key(paper.title_text),) == query.as_title.tokens for paper in found.papers):
        return None  # a pasted title should find one paper
    for reason, text in _attempts(search, has_results=bool(found.count)):
        if reason is Reason.NEAREST:
            if nearest := _nearest(search, found, size, columns):
                return nearest
            continue
        with suppress(InvalidQuery):
            other = parse_query(text)
            results = search_page(replace(search, query=other), size=size, columns=columns)
            if results.count > found.count:
                return Instead(reason, other, results)
    return None


def _attempts(search: Search, *, has_results: bool) -> Iterator[tuple[Reason, str]]:
    """The least change first. Whoever wrote operators or chose days meant them, so those are not relaxed."""
    query = search.query
    if respelt := typos.corrected(query):
        yield Reason.SPELLING, respelt
    words, pieces = plain_words(query.text), list(pieces_of(query.text))
    if not has_results and not query.is_plain and len(words) >= PART_OF_A_TITLE:
        yield Reason.TITLE, f'title:"{" ".join(words)}"'
    if any(piece.kind == "operator" or piece.has_minus for piece in pieces):
        return
    if len(words) >= SENTENCE and query.is_plain and not any(piece.kind == "quoted" for piece in pieces):
        yield Reason.NEAREST, query.text
    if has_results or search.since or search.until:
        return
    if query.is_plain and len(words) > len(pieces):
        yield Reason.WORDS_APART, " ".join(words)
    meant = respelt or query.text  # or a mistyped word would be dropped for being in no paper
    yield from ((Reason.FEWER_WORDS, text) for text in _with_fewer_words(meant, list(pieces_of(meant))))


def _with_fewer_words(text: str, pieces: list[Piece]) -> Iterator[str]:
    """Without the words that no paper has, or else without one word, the least telling first."""
    loose = [piece for piece in pieces if piece.kind == "bare" and not piece.field and stems(piece.text)]
    if not 1 < len(loose) <= 2 * SENTENCE:
        return
    absent = [piece for piece in loose if not index.newest_keys(Words.typed(piece.text).condition, count=1)]
    by_rarity = sorted(loose, key=lambda piece: sum(map(rarity_of, stems(piece.text))))
    for dropped in [absent] if absent else [[piece] for piece in by_rarity[:MOST_WORDS_TRIED]]:
        if any(not FUNCTION_WORDS.issuperset(stems(piece.text)) for piece in loose if piece not in dropped):
            rest = text
            for piece in reversed(dropped):
                rest = rest[: piece.start] + rest[piece.start + len(piece.text) :]
            yield rest


def _nearest(search: Search, found: Results, size: int, columns: tuple[str, ...]) -> Instead | None:
    among = None
    if search.since or search.until:
        among = Paper.objects.filter(day__range=(search.since or date.min, search.until or date.max))
    text = plain_text(search.passage) or search.query.text
    shown = {paper.id for paper in found.papers}
    keys = [near.key for near in nearest_papers(text, limit=size, among=among) if near.key not in shown]
    papers = papers_by_key(keys, columns=columns)
    results = Results([papers[key] for key in keys], None, len(keys))
    return Instead(Reason.NEAREST, Query(), results) if keys else None
