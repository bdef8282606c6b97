"""Small things that every stage does with an author's text."""

import html
import re
from html.entities import html5

# Characters that XML forbids, and those that would reverse the rest of a line.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)
_ENTITY = re.compile(r"&(#[0-9]{1,7};|#[xX][0-9a-fA-F]{1,6};|[A-Za-z][A-Za-z0-9]{1,30};)")
_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)

MAX_DEPTH = 30


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def printable(text: str) -> str:
    return text if text.isprintable() else _UNPRINTABLE.sub("", text)


def decode_entities(text: str) -> str:
    """Resolve complete HTML entities only: `html.unescape` alone would also eat the `&copy` of an address."""
    return _ENTITY.sub(lambda m: html.unescape(m[0]) if m[1] in html5 or m[1][0] == "#" else m[0], text)


def escape(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")


def pair_braces(text: str) -> dict[int, int]:
    """The position of each `{` that is closed, and of the `}` that closes it."""
    pairs: dict[int, int] = {}
    opened = []
    if "{" in text:
        for match in _BRACE.finditer(text):
            if match[0] == "{":
                opened.append(match.start())
            elif match[0] == "}" and opened:
                pairs[opened.pop()] = match.start()
    return pairs
