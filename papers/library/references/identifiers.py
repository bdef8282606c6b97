"""Finding arXiv ids and DOIs in fields and in running text."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal
from urllib.parse import unquote

from papers.display.dois import dois_in
from papers.ids import OLD_ARCHIVES, InvalidId, parse_id

_OLD_ID = rf"(?:{'|'.join(OLD_ARCHIVES)})(?:\.[a-z-]{{2,20}})?/\d{{7}}"
_NOT_IN_A_LINK = r"""\s<>"{}|\]"""
_MENTION = re.compile(
    rf"""(?P<link>(?:https?://|(?<![\w.-])(?:[a-z0-9]{{1,20}}\.){{0,3}}arxiv\.org/)
        (?:(?![,;]https?:)[^{_NOT_IN_A_LINK}]){{1,2000}})
    |(?P<doi>(?<![\w.])10\.\d{{4,9}}/(?:(?![,;]10\.\d{{4}})[^\s"{{}}|\]]){{1,300}})
    |(?<!\d)(?P<bibcode>(?:19|20)\d\darxiv\d{{4}}[\d.]\d{{4}})
    |(?:(?<![\w.-])|(?<=arxiv[.-])|(?<=arxiv))
        (?P<id>{_OLD_ID}|\d{{4}}\.\d{{3,6}})(?:v\d+)?(?!\w|\.\d)""",
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)
_FIRST_NEW_STYLE = (2007, 4)
# What publishers put after a DOI in the address of its page.
_PAGE_OF_A_DOI = re.compile(r"(?:/(?:full|abstract|meta|e?pdf)|\.pdf|\.full)?/?(?:[?#].*)?\Z")


@dataclass(frozen=True)
class Mention:
    kind: Literal["arxiv", "doi", "link", "mistake"]
    value: str  # a canonical id, a DOI, some other address, or what is wrong
    typed: str


def mentions(text: str) -> Iterator[Mention]:
    """Links and DOIs are taken whole, since the digits inside one may look like an arXiv id."""
    for match in _MENTION.finditer(text):
        typed = _without_punctuation(match[0])
        if match["link"]:
            yield _link(typed)
        elif match["doi"]:
            yield _doi(typed)
        elif match["bibcode"]:  # ADS writes 2018arXiv180808929C, and 2012arXiv1207.0580H
            yield _arxiv(f"{typed[9:13]}.{typed[13:].lstrip('.')}")
        else:
            yield _arxiv(typed)


def first(kind: str, *texts: str) -> str:
    return next((found.value for text in texts for found in mentions(text) if found.kind == kind), "")


def _arxiv(typed: str) -> Mention:
    try:
        arxiv_id = parse_id(typed)
    except InvalidId as error:
        return Mention("mistake", f"{error}.", typed)
    if arxiv_id.is_new_style and (arxiv_id.year, arxiv_id.month) < _FIRST_NEW_STYLE:
        return Mention("mistake", f"{typed!r} is not an arXiv id: those like it began with 0704.", typed)
    return Mention("arxiv", arxiv_id.text, typed)


def _doi(doi: str) -> Mention:
    return _arxiv(doi) if doi.lower().startswith("10.48550/arxiv.") else Mention("doi", doi, doi)


def _link(address: str) -> Mention:
    plain = unquote(address)
    with suppress(InvalidId):
        return Mention("arxiv", parse_id(plain).text, address)
    if re.search(r"(?:arxiv|ar5iv|alphaxiv)\.org/|adsabs\.harvard\.edu/", plain, re.IGNORECASE):
        for found in mentions(plain.split("//")[-1].partition("/")[2]):
            return found
    if dois := dois_in(plain):
        return _doi(_PAGE_OF_A_DOI.sub("", dois[0], count=1))
    return Mention("link", address, address)


def _without_punctuation(typed: str) -> str:
    """A DOI may hold brackets, so one at its end goes only if it closes nothing."""
    while True:
        typed = typed.rstrip(".,;:!?'*`”’")
        if not any(typed.endswith(b) and typed.count(b) > typed.count(a) for a, b in ("()", "<>")):
            return typed
        typed = typed[:-1]
