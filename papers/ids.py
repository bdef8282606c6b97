"""arXiv ids: every spelling in, one spelling and one number out."""

import re
from dataclasses import dataclass

# Old-style ids ended in March 2007, so this list is closed. A position is part of stored keys: only append.
OLD_ARCHIVES = (
    "acc-phys", "adap-org", "alg-geom", "ao-sci", "astro-ph", "atom-ph", "bayes-an", "chao-dyn", "chem-ph",
    "cmp-lg", "comp-gas", "cond-mat", "cs", "dg-ga", "funct-an", "gr-qc", "hep-ex", "hep-lat", "hep-ph",
    "hep-th", "math", "math-ph", "mtrl-th", "nlin", "nucl-ex", "nucl-th", "patt-sol", "physics", "plasm-ph",
    "q-alg", "q-bio", "quant-ph", "solv-int", "supr-con",
)  # fmt: skip

_MONTH = r"(?P<year>\d\d)(?P<month>0[1-9]|1[0-2])"
_VERSION = r"(?:v(?P<version>[1-9]\d{0,2}))?"
_NEW = re.compile(rf"{_MONTH}\.(?P<number>\d{{4,5}}){_VERSION}", re.ASCII)
_OLD = re.compile(rf"(?P<archive>[a-z-]+)(?:\.[a-z-]+)?/{_MONTH}(?P<number>\d{{3}}){_VERSION}", re.ASCII)
_PREFIX = re.compile(
    # At arXiv, at another reader or at a site like this one. Proxies make one slash of two.
    r"(?:https?://?)?(?:(?:[a-z0-9]+\.)*(?:ar|alpha)xiv\.org/(?:abs|pdf|html|ps|format|src|e-print)"
    r"|huggingface\.co/papers|(?:scirate\.com|papers\.cool)/arxiv|[a-z0-9.:-]+/paper)/(?:arxiv:)?"
    r"|(?:(?:https?://?)?(?:dx\.)?doi\.org/|doi: ?)?10\.48550/arxiv\."
    r"|oai:arxiv\.org:"
    r"|(?:arxiv preprint )?arxiv[:. ] ?"
)
_SUFFIX = re.compile(r"(?:\.pdf)?/?(?:[?#].*| ?\[[a-z.-]+\]?)?$")
_LONGEST_SPELLING = 300


class InvalidId(ValueError):
    pass


@dataclass(frozen=True, slots=True)
class ArxivId:
    text: str  # canonical, without a version
    key: int  # unique, and rising in the order of announcement
    year: int
    month: int
    version: int | None

    @property
    def is_new_style(self) -> bool:
        return "/" not in self.text


def parse_id(spelling: str) -> ArxivId:
    """Read an id as people paste it: bare, with a version, after `arXiv:`, or as a URL or a DOI."""
    text = spelling.strip().lower().lstrip("<([").rstrip(">)].,;")  # as it stood in a sentence
    if len(text) <= _LONGEST_SPELLING:
        if prefix := _PREFIX.match(text):
            text = text[prefix.end() :]
        text = _SUFFIX.sub("", text, count=1)
        if match := _NEW.fullmatch(text):
            year, number = 2000 + int(match["year"]), int(match["number"])
            digits = 5 if year >= 2015 else 4
            # A spreadsheet drops final zeros, so padding could name another paper.
            if len(match["number"]) < digits:
                raise InvalidId(f"{text!r} lacks a digit: since 2015, arXiv ids have five after the dot")
            canonical = f"{match['year']}{match['month']}.{number:0{digits}d}"
            return _build(match, canonical, year, serial=100_000 + number)
        if (match := _OLD.fullmatch(text)) and match["archive"] in OLD_ARCHIVES:
            year = int(match["year"]) + (1900 if match["year"] >= "91" else 2000)
            canonical = f"{match['archive']}/{match['year']}{match['month']}{match['number']}"
            serial = OLD_ARCHIVES.index(match["archive"]) * 1000 + int(match["number"])
            return _build(match, canonical, year, serial)
    raise InvalidId(f"{spelling[:60]!r} is not an arXiv id such as 2504.12345 or cs/9808001")


def _build(match: re.Match[str], text: str, year: int, serial: int) -> ArxivId:
    month = int(match["month"])
    version = int(match["version"]) if match["version"] else None
    return ArxivId(text, (year * 100 + month) * 1_000_000 + serial, year, month, version)
