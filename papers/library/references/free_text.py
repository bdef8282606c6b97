"""Any text with arXiv ids, links or DOIs in it."""

import re
from itertools import groupby

from papers.typesetting.source import printable

from .identifiers import Mention, mentions
from .reference import BadEntry, Entries, Reference

_MARKDOWN_LINK = re.compile(r"\[([^\[\]]{15,300})\]\(([^\s()]+)\)")
_WORD = re.compile(r"\b[^\W\d_]{2,}\b")
_PART_OF_AN_ENTRY = re.compile(r"[{}]|\A\s*(?:[\w-]+\s*=|[A-Z][A-Z0-9]  - )")  # of one that is broken
_WORDS_OF_A_TITLE = 4
_WORDS_OF_A_CITATION = 6
_MOST_ON_A_LINE = 100_000  # more than an import may have, so that it is refused and not cut short


def read(text: str) -> Entries:
    lines = ((number, printable(line)) for number, line in enumerate(text.split("\n"), 1) if line.strip())
    found = ((number, line, _mentioned(line)) for number, line in lines)
    for has_some, run in groupby(found, lambda each: bool(each[2])):
        if has_some:
            for number, line, mentioned in run:
                yield from ((number, entry) for entry in _entries(line, mentioned))
        else:
            first, line, _ = next(run)
            last = max((number for number, _, _ in run), default=first)
            place = "on this line" if last == first else f"from here to line {last:,}"
            yield first, BadEntry(line, f"There is no arXiv id or DOI {place}.")


def read_between_entries(text: str, first_line: int) -> Entries:
    """Ids and links that were pasted beside BibTeX or RIS. Other remarks there are passed over."""
    for number, typed in enumerate(text.split("\n"), first_line):
        if not _PART_OF_AN_ENTRY.search(typed):
            line = printable(typed)
            entries = _entries(line, _mentioned(line))
            yield from ((number, entry) for entry in entries if isinstance(entry, Reference))


def _mentioned(line: str) -> list[Mention]:
    """A line often links to both a paper's page and its PDF."""
    found: dict[str, Mention] = {}
    for mention in mentions(line):
        found.setdefault(mention.value, mention)
        if len(found) == _MOST_ON_A_LINE:
            break
    return list(found.values())


def _entries(line: str, mentioned: list[Mention]) -> list[Reference | BadEntry]:
    ids, dois = ([each for each in mentioned if each.kind == kind] for kind in ("arxiv", "doi"))
    if len(ids) == len(dois) == 1:
        words = _WORD.findall(line.replace(ids[0].typed, "").replace(dois[0].typed, ""))
        if len(words) >= _WORDS_OF_A_CITATION:  # one citation, which gives both
            return [Reference(arxiv_id=ids[0].value, doi=dois[0].value)]
    titles = {
        link: title.strip("*_ ")
        for title, link in _MARKDOWN_LINK.findall(line)
        if len(title.split()) >= _WORDS_OF_A_TITLE
    }
    # Beside a paper, another link is to its code or its slides.
    return [_entry(each, titles) for each in mentioned if each.kind != "link" or not (ids or dois)]


def _entry(mention: Mention, titles: dict[str, str]) -> Reference | BadEntry:
    match mention.kind:
        case "arxiv":
            return Reference(arxiv_id=mention.value, title=titles.get(mention.typed, ""))
        case "doi":
            return Reference(doi=mention.value)
        case "link":
            return BadEntry(mention.typed, "This link has no arXiv id or DOI in it.")
    return BadEntry(mention.typed, mention.value)
