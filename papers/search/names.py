"""Telling when two spellings of a name can be one person."""

import re
from typing import NamedTuple

from papers.search.folding import plain_words
from papers.typesetting.name_parts import (
    KINSHIP,
    PARTICLES,
    SUFFIX,
    in_one_script,
    name_parts,
    without_suffix,
)

_PLAIN = re.compile(r"([A-Z][a-z]{1,30}) (?:([A-Z])\. )?(?![JS]n?r\Z)([A-Z][a-z]{1,30})")
_AFTER_THE_SURNAME = re.compile(rf",? (?:{SUFFIX.pattern})(?=,)")  # "Alvor, Jr., A.", "Shepley III, Hal"


class Name(NamedTuple):
    surname: str  # its last word
    first: str  # a name or an initial
    middle: str  # an initial, or empty

    @property
    def keys(self) -> set[str]:
        """What the index holds for an author: `smith.john` as written, and `smith_j` by initials."""
        written, initials = f"{self.surname}.{self.first}", f"{self.surname}_{self.first[0]}"
        keys = {written, f"{written}.{self.middle}", initials}
        return keys | {f"{initials}_{self.middle}"} if self.middle else keys

    @property
    def sought_keys(self) -> list[str]:
        """An author with any of these keys may be this person."""
        surname, first, middle = self.surname, self.first, self.middle
        if len(first) == 1:
            return [f"{surname}_{first}_{middle}" if middle else f"{surname}_{first}"]
        if middle:
            return [f"{surname}.{first}.{middle}", f"{surname}.{first}.", f"{surname}.{first[0]}.{middle}"]
        return [f"{surname}.{first}", f"{surname}.{first[0]}"]


def read_name(text: str) -> Name | None:
    """From "John R. Smith", "Smith, John R.", "J.R. Smith" or "Smith JR". A single word is not enough."""
    if plain := _PLAIN.fullmatch(text):  # most names, and much quicker
        return Name(plain[3].lower(), plain[1].lower(), (plain[2] or "").lower())
    text, _ = without_suffix(in_one_script(text))
    surname, comma, given = _AFTER_THE_SURNAME.sub("", text, count=1).partition(",")
    parts = _parts(surname)
    if comma:
        parts = [*_parts(given), *parts[-1:]] if parts and _parts(given) else []
    elif len(parts) > 1 and not _is_initials(parts[0]):
        while _is_initials(parts[-1]):
            parts.insert(0, parts.pop())
    if len(parts) < 2:
        return None
    first, *others, last = parts
    # Xiao-Ming is both Xiaoming and X. M.
    middles = [part[0][0] for part in (first[1:], *others) if part and part[0] not in PARTICLES]
    return Name(last[-1], first[0] if _is_initials(first) else "".join(first), middles[0] if middles else "")


def name_keys(name: str) -> set[str]:
    """What the index holds for an author. Rui Lopes Filho is also Rui Lopes."""
    person = read_name(name)
    if person is None:
        return set()
    shorter = read_name(name.rpartition(" ")[0]) if person.surname in KINSHIP else None
    return person.keys | shorter.keys if shorter else person.keys


def _parts(text: str) -> list[list[str]]:
    """The words of each part between spaces. Two capitals are initials, unless all is in capitals."""
    parts = []
    for part in text.replace(".", ". ").split():
        words = plain_words(part)
        if len(part) == 2 and part.isupper() and not text.isupper():
            words = list("".join(words))
        if words:
            parts.append(words)
    return parts


def _is_initials(part: list[str]) -> bool:
    return all(len(word) == 1 and word.isascii() for word in part)


def surname_first(name: str) -> str:
    """As in "van der Berg, Piet, Jr.". The name of a group stays as it is."""
    parts = name_parts(name)
    return ", ".join(filter(None, [parts.family, parts.given, parts.suffix])) if parts else name


def author_query(name: str) -> str:
    """The search for an author's papers. Surname first, so that Yang Li is not taken for Li Yang."""
    name = re.sub(r'["“”„«»$\\]', " ", name).strip()
    turned = surname_first(name)
    return f'author:"{turned if read_name(turned) == read_name(name) is not None else name}"'
