"""Putting <mark> round matches in typeset HTML."""

import html
import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, chain

from papers.search.conditions import Phrase, holds
from papers.search.documents import GAP, name_keys, name_tokens
from papers.search.folding import stems, subscripts_apart, umlauts_spelt_out

Span = tuple[int, int]

# A formula or an entity is marked whole or not at all. A tag is never marked, so the HTML stays well nested.
_PIECE = re.compile(r"(<math\b.*?</math>|&#?\w+;|<[^>]*>)", re.DOTALL)
_TAG = re.compile(r"<[^>]*>")
_OWN_WORD = "\u0370-\u03ff\u3400-\u9fff"  # Greek and Chinese characters
_RUN = re.compile(rf"(?:[^\W{_OWN_WORD}]|[\u0300-\u036f\xad])+(?:\+\+|#)?|[{_OWN_WORD}]")


class _Stems(dict[str, list[str]]):
    """By chunk. Asked some two hundred times for each card, and much quicker than `lru_cache`."""

    def __missing__(self, chunk: str) -> list[str]:
        if len(self) >= 30_000:
            self.clear()
        found = self[chunk] = stems(chunk)
        return found


_STEMS = _Stems()


def mark(markup: str, phrases: Sequence[Phrase]) -> str:
    if not phrases:
        return markup
    pieces = _PIECE.split(markup)  # text and markup by turns
    texts = pieces.copy()
    texts[1::2] = map(_text_of, pieces[1::2])
    ends = list(accumulate(map(len, texts)))
    # From the last to the first, so that the positions before a new mark stay true.
    for start, end in reversed(_spans("".join(texts), phrases)):
        for n in range(bisect(ends, start), bisect(ends, end - 1) + 1):
            piece, offset = pieces[n], ends[n] - len(texts[n])
            if texts[n] and not n % 2:
                first, last = max(start - offset, 0), min(end, ends[n]) - offset
                pieces[n] = f"{piece[:first]}<mark>{piece[first:last]}</mark>{piece[last:]}"
            elif texts[n] and not piece.startswith("<mark>"):
                pieces[n] = f"<mark>{piece}</mark>"
    return "".join(pieces).replace("</mark><mark>", "")


@lru_cache(maxsize=2000)  # the same tags come again and again
def _text_of(markup: str) -> str:
    return html.unescape(_TAG.sub("", markup))


def name_matches(name: str, phrases: Sequence[Phrase]) -> bool:
    names = {name, umlauts_spelt_out(name)}
    tokens = " ".join(token for each in names for token in [*name_tokens(each), GAP, *name_keys(each)])
    return any(holds(phrase, f" {tokens} ") for phrase in phrases)


def _spans(text: str, phrases: Sequence[Phrase]) -> list[Span]:
    """In order, and none overlapping."""
    chunks = text.split(" ")
    found = list(_found(chunks, chunks, phrases))
    if subscripts_apart(umlauts_spelt_out(text)) != text:
        found += _found(chunks, [subscripts_apart(umlauts_spelt_out(chunk)) for chunk in chunks], phrases)
    spans: list[Span] = []
    for start, end in sorted(found):
        if spans and (start <= spans[-1][1] or text[spans[-1][1] : start] in (" ", "-")):
            spans[-1] = (spans[-1][0], max(end, spans[-1][1]))
        else:
            spans.append((start, end))
    return spans


def _found(chunks: list[str], read_as: list[str], phrases: Sequence[Phrase]) -> Iterator[Span]:
    """A chunk is what stands between two spaces. Nearly all recur, so their stems are remembered."""
    by_chunk = list(map(_STEMS.__getitem__, read_as))
    tokens = f" {' '.join(chain.from_iterable(by_chunk))} "
    hits = [(start, len(phrase.tokens)) for phrase in phrases for start in _starts(tokens, phrase)]
    if not hits:
        return
    tokens_so_far, letters_so_far = list(accumulate(map(len, by_chunk))), [0, *accumulate(map(len, chunks))]

    def place(token: int) -> Span:
        n = bisect(tokens_so_far, token)
        start, end = _places(chunks[n], len(by_chunk[n]))[token - tokens_so_far[n]]
        return letters_so_far[n] + n + start, letters_so_far[n] + n + end

    for start, length in hits:
        first = place(start)
        yield first if length == 1 else (first[0], place(start + length - 1)[1])


@lru_cache(maxsize=2000)
def _places(chunk: str, count: int) -> list[Span]:
    """Where each of its tokens stands. In a tangle such as La_(2−x)Sr, each stands for the whole."""
    places = [run.span() for run in _RUN.finditer(chunk) for _ in stems(run[0])]
    if len(places) == count:
        return places
    return [(places[0][0], places[-1][1]) if places else (0, len(chunk))] * count


def _starts(tokens: str, phrase: Phrase) -> Iterator[int]:
    sought, at = phrase.padded, -1
    while (at := tokens.find(sought, at + 1)) >= 0:
        yield tokens.count(" ", 0, at)
