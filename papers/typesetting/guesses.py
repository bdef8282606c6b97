"""Tells TeX from plain typing where one character can be either. Each looks only at nearby text."""

import re

from .separation import GAP

_LAST_WORD = re.compile(r"[^\s(\[,;~]*\Z")
_NUMBER = re.compile(r"[-+−]?\.?\d[\d.,]{0,12}(%|\\%)?")
_BEFORE_AN_ESTIMATE = {"of", "by", "to", "at", "is", "are", "from", "than", "with", "only", "over", "within"}
_VARIABLE = re.compile(r"[^\W\d_]\Z|.*[_^/*α-ωΑ-Ω]|\\[a-z]+\Z|\{\\[A-Za-z]+\}\Z")
_ONE_LETTER = re.compile(r"[^\W\d_](?![\w.])")
_LONGEST_SET = 120


def is_tie(text: str, position: int) -> bool:
    """Whether a tilde is TeX's no-break space, as in `Fig.~2`, and not "about", as in `z~2`."""
    if (
        text.startswith(("\\cite", "\\ref", "\\eqref", "~"), position + 1)
        or text[position - 1 : position] == "~"
    ):
        return True
    before = _LAST_WORD.search(text[max(0, position - 20) : position])
    word = before[0] if before else ""
    after = text[position + 1 : position + 2]
    if not word:
        return text[position - 1 : position] in (",", ";") and (after.isalpha() or after == GAP)
    if word[-1] in "=<>+-–—/:" or after in ("", " ", "="):
        return False
    if number := _NUMBER.match(text, position + 1):
        return not (number[1] or word[-1].isdigit() or word in _BEFORE_AN_ESTIMATE or _VARIABLE.match(word))
    return not (_ONE_LETTER.fullmatch(word) and _ONE_LETTER.match(text, position + 1))


def is_set(text: str, opener: int, closer: int) -> bool:
    """Whether braces are meant to be seen, as in `{0, 1}`, and do not merely group, as in `{BERT}`."""
    if closer - opener > _LONGEST_SET:
        return False
    inside = text[opener + 1 : closer].strip()
    if not inside or inside[0] == "\\" or not inside.strip(",.:;=<>|_ " + GAP):
        return False
    if inside.isdigit() or text[closer + 1 : closer + 2] in ("_", "^") or re.search("[|<>=_^]", inside):
        return True
    members = inside.split(",")
    return len(members) > 1 and all(0 < len(member.split()) <= 2 for member in members)
