"""The fields that every format has, cleaned and held to their limits."""

import ast
import re
import warnings
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

from papers import taxonomy
from papers.formats import limits
from papers.formats.errors import InvalidRecord, quoted
from papers.formats.source import UNDECODABLE

# Control characters that are not white space, and the two noncharacters that XML forbids.
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ufffe\uffff]")
_PRINTABLE_ASCII = bytes(range(0x20, 0x7F))
_SURROGATE = re.compile("[\ud800-\udfff]")
_SEPARATORS = re.compile(r"[\s,;|]+")
_LONGEST_CATEGORY_LIST = 2_000
# A list that went through a data frame or a CSV file, as Python, NumPy or JSON prints it.
_PRINTED_LIST = re.compile(r"""\s*(?:\[\s*(?:[\]'"[{(]|[\w.]+[(=])|\(\s*['"].*[,'"]\s*\)\s*$)""")
_QUOTED = re.compile(r"""'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*\"""")


def text(value: object, name: str, limit: int) -> str:
    """On one line, without the characters that PostgreSQL, XML or a terminal would choke on."""
    if not isinstance(value, str):
        raise InvalidRecord(f"no {name}" if value is None else f"{name} must be text, not {quoted(value)}")
    if not _is_printable(value):
        if UNDECODABLE in value:
            raise InvalidRecord(f"bytes that are not UTF-8 in the {name}; save the file as UTF-8")
        value = " ".join(_SURROGATE.sub("\ufffd", _INVISIBLE.sub("", value)).split())
    elif "  " in value:
        value = " ".join(value.split())
    if len(value) > limit:
        raise InvalidRecord(f"{name} of {len(value):,} characters; the limit is {limit:,}")
    return value.strip()


def _is_printable(value: str) -> bool:
    if len(value) > 100 and value.isascii():  # most abstracts, for which this takes under half the time
        return not value.encode().translate(None, _PRINTABLE_ASCII)
    return value.isprintable()


def title(value: object) -> str:
    if cleaned := text(value, "title", limits.TITLE):
        return cleaned
    raise InvalidRecord("no title")


def abstract(value: object) -> str:
    return text(value, "abstract", limits.ABSTRACT)


def note(value: object, name: str) -> str | None:
    """Comments, a DOI or a journal reference."""
    return None if value is None else text(value, name, limits.NOTE)


def _is_printed_list(value: object) -> bool:
    return isinstance(value, str) and len(value) <= limits.AUTHOR_LIST and bool(_PRINTED_LIST.match(value))


def _unprinted(value: object, name: str) -> object:
    """The list that some text spells out. Anything else comes back as it is."""
    if not (isinstance(value, str) and _is_printed_list(value)):
        return value
    if re.fullmatch(r"\s*[\[(][\s,]*[\])]\s*", _QUOTED.sub("", value)):
        with suppress(SyntaxError, ValueError), warnings.catch_warnings(action="ignore"):
            return [ast.literal_eval(item) for item in _QUOTED.findall(value)]
    raise InvalidRecord(f"{name} printed as a list, {quoted(value)}, that holds more than names")


def authors(value: object) -> str | tuple[str, ...]:
    if isinstance(value, list) and len(value) == 1 and _is_printed_list(value[0]):
        value = value[0]
    value = _unprinted(value, "authors")
    if not isinstance(value, list):
        return text(value, "authors", limits.AUTHOR_LIST)
    if len(value) > limits.AUTHORS:
        raise InvalidRecord(f"{len(value):,} authors; the limit is {limits.AUTHORS:,}")
    names = [text(name, "author's name", limits.AUTHOR_LIST) for name in value if name is not None]
    if (length := sum(map(len, names))) > limits.AUTHOR_LIST:
        raise InvalidRecord(f"authors of {length:,} characters; the limit is {limits.AUTHOR_LIST:,}")
    return tuple(filter(None, names))


def categories(value: object) -> tuple[str, ...]:
    """From a list, or from one string with any usual separator."""
    value = _unprinted(value, "categories")
    if isinstance(value, list) and all(isinstance(code, str) for code in value):
        value = " ".join(value)
    return _categories(text(value, "categories", _LONGEST_CATEGORY_LIST))


def split_codes(codes: str) -> Iterable[str]:
    return filter(None, _SEPARATORS.split(codes))


@lru_cache(maxsize=4096)
def _categories(listed: str) -> tuple[str, ...]:
    codes = taxonomy.canonical_categories(split_codes(listed))
    if not codes:
        raise InvalidRecord("no categories")
    if len(codes) > limits.CATEGORIES:
        raise InvalidRecord(f"{len(codes)} categories; the limit is {limits.CATEGORIES}")
    for code in codes:
        if not taxonomy.CODE_PATTERN.fullmatch(code):
            raise InvalidRecord(f"{quoted(code)} is not a category such as cs.DC or quant-ph")
    return codes
