"""Telling apart the terms that a reader typed into the mute box."""

import re
from collections.abc import Collection

from papers import taxonomy

_PIECE = re.compile(r'(?:["“][^"“”]*["”]|[^,;])+')  # a comma between quotation marks parts nothing
_UNFINISHED_NAME = re.compile(r'\b(?:authors?|au):[^:,"“”]+\Z', re.IGNORECASE)
_CATEGORY_LIST = re.compile(r"\b(?:cat|category):\s*[\w.,*+-]+\Z", re.IGNORECASE)
_INITIALS = re.compile(r"(?:[^\W\d_]\.[- ]?)+[^\W\d_]?|[^\W\d_]|[JS]n?r\.?")


def split_mutes(text: str, *, whole: Collection[str] = ()) -> list[str]:
    """One to a line, or with commas between them. A line that is in `whole` stays one term."""
    lines = map(str.strip, text.splitlines())
    return [term for line in lines for term in ([line] if line in whole else _split(line))]


def _split(line: str) -> list[str]:
    terms: list[str] = []
    for piece in _PIECE.finditer(line):
        if terms and line[piece.start() - 1] == "," and _continues(terms[-1], piece[0]):
            terms[-1] += f",{piece[0]}"
        elif piece[0].strip():
            terms.append(piece[0])
    return [term.strip() for term in terms]


def _continues(term: str, piece: str) -> bool:
    """Whether a comma is inside a term, as in `author:Wang, J.`, `cat:cs.CV,cs.RO` and `1,000`."""
    words = piece.split()
    if not words or ":" in words[0]:
        return False
    return bool(
        _UNFINISHED_NAME.search(term)
        or _INITIALS.fullmatch(piece.strip())
        or (_CATEGORY_LIST.search(term) and piece.startswith(words[0]) and taxonomy.is_known(words[0]))
        or (term[-1].isdigit() and piece[0].isdigit())
    )
