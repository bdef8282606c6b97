"""Finding words in a typeset abstract. Counting and highlighting share this, so what is highlighted pays."""

import re
from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

_RUN = re.compile(r"[^\W_]+")
_BETWEEN_TERM_WORDS = re.compile(r"\s+|[-‐‑–]")
_RUN_OR_BREAK = re.compile(rf"({_RUN.pattern})(?:{_BETWEEN_TERM_WORDS.pattern})?|[\W_]+")
_NOT_PROSE = re.compile(
    # Both alternatives start with a fixed character, which lets the search skip ahead.
    r"<(?:math\b.*?</math>|a\s.*?</a>|code class=\"tex\">.*?</code>|/?(?:br|sub|sup)\b[^>]*>|(?P<tag>[^>]*>))"
    r"|&#?\w+;",
    re.DOTALL,
)
_WALL = "\x00"  # stands in for what ends a run and also a term
_SPACE_BETWEEN_RUNS = bytes(code if chr(code).isalnum() else ord(" ") for code in range(256))


class Match(NamedTuple):
    start: int  # in the prose
    end: int
    word: str


def normal_form(text: str) -> str:
    """How a form is stored: its runs of letters and digits, in lower case, with one space between them."""
    return " ".join(_RUN.findall(text)).lower()


def prose_of(html: str) -> str:
    """The text in which words count. Tags such as <b> vanish, so <b>A</b>gent is one run."""
    if "<" not in html and "&" not in html:
        return html
    return _NOT_PROSE.sub(lambda markup: "" if markup["tag"] else _WALL, html)


def runs_of(prose: str) -> list[str]:
    """The runs as written, with an empty one wherever a term cannot go on."""
    return _RUN_OR_BREAK.findall(prose)


class Matcher:
    def __init__(self, words_by_form: Mapping[str, str]) -> None:
        self._words = dict(words_by_form)
        self._term_starts = {
            form.rsplit(" ", cut)[0] for form in self._words for cut in range(1, form.count(" ") + 1)
        }
        self._first_runs = {form.split(" ")[0] for form in self._words}

    def words_in(self, html: str) -> set[str]:
        """Terms count independently: "black hole" and "hole" are both in "a black hole"."""
        return {match.word for match in self._find(prose_of(html))}

    def highlight(self, html: str, opening_tag: Callable[[str, bool], str], closing_tag: str = "</a>") -> str:
        """Wrap each use in `opening_tag(word, is_repeat)` and `closing_tag`. Of overlaps, the longest."""
        matches = _without_overlaps(list(self._find(prose_of(html))))
        seen: set[str] = set()
        tags = []
        for match in matches:
            tags.append(opening_tag(match.word, match.word in seen))
            seen.add(match.word)
        out = []
        offset = index = 0
        for text, markup, markup_width in _pieces(html):
            done = 0
            # A use that crosses a tag is wrapped piece by piece, which keeps the HTML well nested.
            while text and index < len(matches) and matches[index].start < offset + len(text):
                start, end = max(matches[index].start - offset, 0), matches[index].end - offset
                out += [text[done:start], tags[index], text[start:end], closing_tag]
                done = end
                if end > len(text):
                    break
                index += 1
            out += [text[done:], markup]
            offset += len(text) + markup_width
        return "".join(out)

    def _runs(self, prose: str) -> Iterator[re.Match[str]]:
        """At least the runs that begin a form, in order. Searching for the few that occur is quickest."""
        # These two capitals change length or depend on their neighbours when a whole text is lowered.
        if "İ" in prose or "Σ" in prose:
            yield from _RUN.finditer(prose)
            return
        lowered = prose.lower()
        if lowered.isascii():
            runs = lowered.encode().translate(_SPACE_BETWEEN_RUNS).decode().split()
        else:
            runs = _RUN.findall(lowered)
        starts = set()
        for first in self._first_runs.intersection(runs):
            start = -1
            while (start := lowered.find(first, start + 1)) >= 0:
                if not (start and prose[start - 1].isalnum()):
                    starts.add(start)
        yield from filter(None, (_RUN.match(prose, start) for start in sorted(starts)))

    def _find(self, prose: str) -> Iterator[Match]:
        for run in self._runs(prose):
            form = run[0].lower()
            if form not in self._first_runs:
                continue
            end = run.end()
            while True:
                if form in self._words:
                    yield Match(run.start(), end, self._words[form])
                gap = _BETWEEN_TERM_WORDS.match(prose, end) if form in self._term_starts else None
                following = _RUN.match(prose, gap.end()) if gap else None
                if not following:
                    break
                form, end = f"{form} {following[0].lower()}", following.end()


def _pieces(html: str) -> Iterator[tuple[str, str, int]]:
    """Each stretch of prose, the markup after it, and the room that the markup takes in `prose_of`."""
    position = 0
    for markup in _NOT_PROSE.finditer(html):
        yield html[position : markup.start()], markup[0], 0 if markup["tag"] else len(_WALL)
        position = markup.end()
    yield html[position:], "", 0


def _without_overlaps(matches: list[Match]) -> list[Match]:
    if all(left.end <= right.start for left, right in pairwise(matches)):
        return matches
    taken: set[int] = set()
    kept = []
    for match in sorted(matches, key=lambda match: match.start - match.end):
        if taken.isdisjoint(span := range(match.start, match.end)):
            taken.update(span)
            kept.append(match)
    return sorted(kept)
