"""Turns arXiv's author strings into plain Unicode names."""

import re
import unicodedata
from collections.abc import Iterable

from .name_parts import DEGREE, GENERATION, GROUP, MEMBERSHIP, SUFFIX, is_full_name, without_suffix
from .source import decode_entities, printable
from .styles import SILENT, SWITCHES, WRAPPERS
from .symbols import to_unicode

_PLAIN_NAME = re.compile(r"(?!(?:For|On) )(?:(?!A[Nn][Dd] )[A-Z][A-Za-z-]*+\.? )*+[A-Z][A-Za-z-]*+")
_FOOTNOTE_MARK = re.compile(
    r"\$[{} ]{0,3}\^[^$]{0,40}\$|(?<!\\)\^\{[^{}]{0,40}\}"
    r"|\\(?:inst|thanks|footnote|textsuperscript)\{[^{}]*\}"
)
_STYLE = re.compile(rf"\\(?:{'|'.join(sorted({*SILENT, *SWITCHES, *WRAPPERS}))})(?![A-Za-z]) ?")
_BRACKET = re.compile(r"([()\[\]])")
_SEPARATOR = re.compile(r"[,;:]")
_AND = re.compile(r"(?<!\S)(?:and|And|AND|&)(?!\S)")
_INITIALS = re.compile(r"(?:[^\W\d_]\.[ -]?){1,4}")
_ON_BEHALF = re.compile(r"(?<!\S)(?:for|on behalf of) the ", re.IGNORECASE)
_LEAD = re.compile(r"\A(?:(?:and|&) )?(?:(?i:for|on behalf of) the )?")
_ET_AL = re.compile(r"(?<!\S)(?:et\.? ?al\.?|(?:and )?others)\Z")
_TRAILING_NUMBER = re.compile(r"(?<=[a-z]{2})\d{1,2}\Z")
_AFTER_INITIAL = re.compile(r"(?<=\b[A-Z]\.)(?=[A-Z][a-z']{2})")
_DEBRIS = " ,;:%*†‡\\"


def split_authors(raw: str) -> list[str]:
    """The names in arXiv's single string of authors, without their affiliations."""
    names: list[str] = []
    for part in map(str.strip, _SEPARATOR.split(_without_affiliations(_as_unicode(raw)))):
        names += [part] if _PLAIN_NAME.fullmatch(part) else map(_trimmed, _split_at_and(part))
    return _joined(names)


def typeset_names(names: Iterable[str]) -> list[str]:
    """A list that arrived already split, without the scraps (":", "Jr.") that its splitting left."""
    return _joined(map(typeset_name, names))


def typeset_name(name: str) -> str:
    """One name. The result is empty if there is no name in it."""
    if _PLAIN_NAME.fullmatch(name):
        return name
    return _trimmed(_without_affiliations(_as_unicode(name)))


def _as_unicode(text: str) -> str:
    text = " ".join(printable(decode_entities(text)).split())
    if any(mark in text for mark in "\\{}$~`"):
        text = _STYLE.sub("", _FOOTNOTE_MARK.sub("", text)).replace("\\\\", ", ")
        text = to_unicode(re.sub(r"(?<!\\)~", " ", text.replace("$", ""))).replace("``", '"')
    return unicodedata.normalize("NFC", " ".join(text.replace("''", '"').split()))


def _without_affiliations(text: str) -> str:
    """Brackets nest, and one that never closes runs to the end."""
    if not _BRACKET.search(text):
        return text
    runs: list[list[str]] = [[]]  # in turn outside and inside brackets
    depth = 0
    for piece in _BRACKET.split(text):
        was_outside = depth == 0
        if piece in ("(", "["):
            depth += 1
        elif piece in (")", "]"):
            depth = max(depth - 1, 0)
        else:
            runs[-1].append(piece)
        if was_outside != (depth == 0):
            runs.append([])
    parts = ["".join(run) for run in runs] + [""]
    for index in range(1, len(runs), 2):
        parts[index] = _what_stays(parts[index - 1], parts[index].strip(), parts[index + 1])
    return "".join(parts)


def _what_stays(before: str, note: str, after: str) -> str:
    """What takes the place of a note in brackets."""
    if GENERATION.fullmatch(note):
        return f" {note} "
    if _ON_BEHALF.match(note) and GROUP.search(note):
        return f", {note}, "
    given = _SEPARATOR.split(_AND.split(before)[-1])[-1].split()
    family = _SEPARATOR.split(_AND.split(after)[0])[0].split()
    if not (note and given and family):
        return " "
    if len(given) > 1 and len(family) > 1:
        return ", "  # the author left out the comma after an affiliation
    return f"({note})" if note.replace("-", "").isalpha() else " "  # a name to go by: Wei (Vera) Lin


def _split_at_and(part: str) -> list[str]:
    """Split at "and", but not inside a name such as "the Alpha and Beta Collaborations"."""
    person, *groups = _ON_BEHALF.split(part)
    if groups:
        return _AND.split(person) + [name for group in groups for name in _split_groups("the " + group, 4)]
    return _split_groups(part, 0)


def _split_groups(part: str, lead: int) -> list[str]:
    names = _AND.split(part[lead:])
    group = GROUP.search(names[-1])
    if len(names) > 1 and group and not GROUP.search(names[-2]) and " the " not in f" {names[-1].lower()}":
        first = names[-2].split()
        if first and (group[1] or first[0].lower() == "the" or lead):
            names[-2:] = [f"{names[-2]} and {names[-1]}"]
    return names


def _trimmed(name: str) -> str:
    name = _LEAD.sub("", " ".join(name.split()).strip(_DEBRIS)).replace(". -", ".-")  # arXiv spaces K.-W.
    name = _AFTER_INITIAL.sub(" ", _ET_AL.sub("", name).strip(_DEBRIS))
    if " " in name:
        name = _TRAILING_NUMBER.sub("", name)
    return name if any(character.isalpha() for character in name) else ""


def _joined(parts: Iterable[str]) -> list[str]:
    """A comma also stands before a suffix or a degree, and in "Noether, E."."""
    names: list[list[str]] = []
    for part in filter(None, parts):
        if not names:
            names.append([part])
        elif GENERATION.fullmatch(part) or (SUFFIX.fullmatch(part) and is_full_name(names[-1][0])):
            names[-1].append(part)
        elif MEMBERSHIP.fullmatch(part) or (DEGREE.fullmatch(part) and is_full_name(names[-1][0])):
            continue
        elif part[-1] == "." and _is_surname(names[-1]) and _INITIALS.fullmatch(part):
            names[-1].insert(0, part)
        else:
            names.append([part])
    return [_without_degrees(" ".join(name)) for name in names]


def _without_degrees(name: str) -> str:
    if name[-1].islower() and not name.endswith(("Sc", "Phil", "Esq")):  # nearly all, and much quicker
        return name
    return " ".join(without_suffix(name)).strip()


def _is_surname(name: list[str]) -> bool:
    return len(name) == 1 and "." not in name[0]
