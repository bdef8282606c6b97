"""Putting <mark> round matches in typeset HTML."""

import html
import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, chain

from papers.search.conditions import Phrase
from papers.search.documents import name_keys, name_tokens
from papers.search.folding import fold, stems

Span = tuple[int, int]

# A formula or an entity is marked whole or not at all. A tag is never marked, so the HTML stays well nested.
_PIECE = re.compile(r"(<math\b.*?</math>|&#?\w+;|<[^>]*>)", re.DOTALL)
_TAG = re.compile(r"<[^>]*>")
_OWN_WORD = "\u0370-\u03ff\u3400-\u9fff"  # Greek and Chinese characters
_RUN = re.compile(
    rf"((?:[A-Za-z]+|[^\W_{_OWN_WORD}]|[\u0300-\u036f\xad]|(?<=[^\W\d_])_(?=\d))+|[{_OWN_WORD}])"
)
_ODD_ONWARD = re.compile(r"[^\0-^`-\x7f][^ ]*")  # from a character that folding may drop or widen: _, é, γ
_stems = lru_cache(maxsize=20_000)(stems)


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
    tokens = [*name_tokens(name), *name_keys(name)]
    return any(True for phrase in phrases for _ in _starts(tokens, phrase))


def _spans(text: str, phrases: Sequence[Phrase]) -> list[Span]:
    """In order, and none overlapping."""
    spans: list[Span] = []
    for start, end in sorted(_found_soonest(text, phrases)):
        if spans and (start <= spans[-1][1] or text[spans[-1][1] : start] in (" ", "-")):
            spans[-1] = (spans[-1][0], max(end, spans[-1][1]))
        else:
            spans.append((start, end))
    return spans


def _found_soonest(text: str, phrases: Sequence[Phrase]) -> Iterator[Span]:
    """What `_found` gives. Single words need no context, so it is asked only about the odd ones."""
    if any(len(phrase.tokens) > 1 for phrase in phrases) and _ODD_ONWARD.search(text):
        yield from _found(text, phrases)
        return
    for rest in _ODD_ONWARD.finditer(text):
        start, end = text.rfind(" ", 0, rest.start()) + 1, rest.end()
        yield from ((start + a, start + b) for a, b in _found(text[start:end], phrases))
        text = text[:start] + " " * (end - start) + text[end:]
    yield from _found_in_ascii(text, phrases)


def _found(text: str, phrases: Sequence[Phrase]) -> Iterator[Span]:
    parts = _RUN.split(text)  # gaps and runs of letters by turns
    part_ends = list(accumulate(map(len, parts)))
    by_run = list(map(_stems, parts[1::2]))  # nearly always one token each
    tokens, tokens_so_far = list(chain.from_iterable(by_run)), list(accumulate(map(len, by_run)))
    for phrase in phrases:
        for start in _starts(tokens, phrase):
            first, last = bisect(tokens_so_far, start), bisect(tokens_so_far, start + len(phrase.tokens) - 1)
            yield part_ends[2 * first], part_ends[2 * last + 1]


def _found_in_ascii(text: str, phrases: Sequence[Phrase]) -> Iterator[Span]:
    """The same, sooner: folding keeps every position, and a stem differs only in its last two letters."""
    folded = f" {fold(text)}"
    for phrase in phrases:
        words = re.compile(rf"(?: +[^ ]+){{{len(phrase.tokens)}}}")
        start = -1
        while (start := folded.find(f" {phrase.tokens[0][:-2] or phrase.tokens[0][0]}", start + 1)) >= 0:
            if (near := words.match(folded, start)) and 0 in _starts(stems(near[0]), phrase):
                yield start, near.end() - 1


def _starts(tokens: list[str], phrase: Phrase) -> Iterator[int]:
    *first, last = phrase.tokens
    for end, token in enumerate(tokens if phrase.is_prefix or last in tokens else []):
        if token == last or (phrase.is_prefix and token.startswith(last)):
            start = end - len(first)
            if start >= 0 and tokens[start:end] == first:
                yield start
