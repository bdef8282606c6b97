"""Finds web and mail addresses in prose."""

import re
from dataclasses import dataclass

# An address is found by a mark inside it and then extended both ways, which keeps the search quick.
MARK = r"://|www\.|\.(?:com|org|net|edu|gov|io|co|ai|dev|science)/|\.github\.io|@(?=[A-Za-z])"

_ESCAPE = r"\\[_%&#$-]|\\~(?:\{\})?|\\textasciitilde(?:\{\})?|\{\\_\}"
_START = re.compile(r"(?:[A-Za-z0-9](?:[A-Za-z0-9.+_-]|\\_)*)?\Z")
_SCHEME = re.compile(r"(?:https?|s?ftp|file|git|ssh|s3)\Z", re.IGNORECASE)
_REST = re.compile(rf"(?:{_ESCAPE}|(?!\]\(|---[A-Za-z]+ )[\w\-.~:/?#\[\]@!&()*+,;=%])+")
_MAIL_HOST = re.compile(r"@[a-z0-9-]{1,63}(?:\.[a-z0-9-]{1,63}){0,5}\.[a-z]{2,12}\b")
_WEB = re.compile(r"https?://[^\W_][^\s\\<>\"]*", re.IGNORECASE)
_LONGEST_START = 64


@dataclass(frozen=True)
class Address:
    text: str

    @property
    def is_web(self) -> bool:
        return bool(_WEB.fullmatch(self.text))


def read_address(typed: str) -> Address:
    return Address(re.sub(_ESCAPE, lambda m: "~" if "tilde" in m[0] else m[0].strip("\\{}"), typed).strip())


def find_address(text: str, mark: re.Match[str], earliest: int) -> tuple[int, int] | None:
    """Where the address around this mark starts and ends, if there is one."""
    window = max(earliest, mark.start() - _LONGEST_START)
    before = (_SCHEME if mark[0] == "://" else _START).search(text, window, mark.start())
    if not before or not (before[0] or mark[0] == "www."):
        return None
    rest = (_MAIL_HOST if mark[0] == "@" else _REST).match(text, mark.start())
    if not rest:
        return None
    return before.start(), max(mark.end(), mark.start() + _length_without_punctuation(rest[0]))


def _length_without_punctuation(address: str) -> int:
    """The sentence's own stop or closing bracket is no part of the address."""
    unopened = {")": address.count(")") - address.count("("), "]": address.count("]") - address.count("[")}
    length = len(address)
    while length:
        last = address[length - 1]
        if unopened.get(last, 0) > 0:
            unopened[last] -= 1
        elif last not in ".,;:!?*([":
            break
        length -= 1
    return length
