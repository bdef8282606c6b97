"""The parts of an author's name. Splitting, search, citation tags and BibTeX all go by these."""

import re
import unicodedata
from typing import NamedTuple

_GENERATION = r"(?:[JS]n?r|II|III|IV|2nd|3rd)\.?"
_ORDER = r"S\.? ?J\.?|O\.P\.|O\.?S\.?B\.?|O\.?F\.?M\.?"
_DEGREE = r"Ph\.? ?D\.?|PHD|M\.?D\.?|[BMD]\.?Sc\.?|D\.?Phil\.?|M\.?P\.?H\.?|MBBS|MBA|PharmD|Esq\.?"
_MEMBERSHIP = (
    r"(?:(?:Life|Senior|Graduate|Student|Associate) )*(?:Member|Fellow)(?: (?:of )?(?:IEEE|ACM))?|IEEE|ACM"
)

GENERATION = re.compile(_GENERATION)
SUFFIX = re.compile(f"{_GENERATION}|{_ORDER}")  # kept after the name
DEGREE = re.compile(_DEGREE)  # left out
MEMBERSHIP = re.compile(_MEMBERSHIP)  # left out
GROUP = re.compile(
    r"\b(?:collaboration|consortium|team|group|project|survey|network|committee|institute|university)(s)?\b",
    re.IGNORECASE,
)
PARTICLES = frozenset(
    {
        "al", "da", "das", "de", "del", "della", "den", "der", "di", "do", "dos", "du", "el", "la", "le",
        "ten", "ter", "van", "von",
    }
)  # fmt: skip
KINSHIP = frozenset({"filho", "neto", "junior", "sobrinho"})  # in Brazil, these end a family name

_ENDING = re.compile(rf"(?:,? |,)(?:(?P<suffix>{SUFFIX.pattern})|{_DEGREE})\Z")
_BRACKETED = re.compile(r"\([^()]*\)")


class NameParts(NamedTuple):
    given: str
    family: str
    suffix: str


def name_parts(name: str) -> NameParts | None:
    """Of a person's name that is written given name first. A group or a single word has none."""
    name, suffix = without_suffix(in_one_script(name))
    words = name.split()
    if len(words) < 2 or "," in name or GROUP.search(name):
        return None
    start = len(words) - 1
    if start > 1 and is_kinship(words[-1]) and not words[-2].endswith("."):
        start -= 1
    while start > 1 and words[start - 1].lower() in PARTICLES:
        start -= 1
    return NameParts(" ".join(words[:start]), " ".join(words[start:]), suffix)


def is_kinship(word: str) -> bool:
    return word.lower().replace("ú", "u") in KINSHIP


def is_full_name(name: str) -> bool:
    """After one, M.D. is a degree. After a surname alone, it is initials."""
    return "," not in name and sum(word.lower() not in PARTICLES for word in name.split()) > 1


def without_suffix(name: str) -> tuple[str, str]:
    """The name without suffixes or degrees, and its suffixes."""
    suffixes: list[str] = []
    while ending := _ENDING.search(name):
        rest = name[: ending.start()]
        if not (GENERATION.fullmatch(ending["suffix"] or "") or is_full_name(rest.partition(",")[0])):
            break
        name, suffixes = rest, [ending["suffix"] or "", *suffixes]
    return name, " ".join(filter(None, suffixes))


def in_one_script(name: str) -> str:
    """Wen Quill 文奎 is Wen Quill. A name with fewer than two Latin words stays whole."""
    if name.isascii():
        return name
    words = _BRACKETED.sub(lambda note: note[0] if _is_latin(note[0]) else " ", name).split()
    latin = [kept for word in words if (kept := word if _is_latin(word) else _without_ideographs(word))]
    return " ".join(latin) if sum(map(_has_letter, latin)) >= 2 else name


def _without_ideographs(word: str) -> str:
    """Chinese often follows without a space. A word with a stray Cyrillic or Greek letter is still Latin."""
    narrow = "".join(letter for letter in word if unicodedata.east_asian_width(letter) not in "WF")
    return narrow if any(letter.isalpha() and _is_latin(letter) for letter in narrow) else ""


def _is_latin(text: str) -> bool:
    return all("LATIN" in unicodedata.name(letter, "") for letter in text if letter.isalpha())


def _has_letter(word: str) -> bool:
    return any(map(str.isalpha, word))
