"""Unicode text as TeX."""

import re
import unicodedata
from itertools import groupby

from .commands import UNICODE_ONLY, maths_symbols

_ACCENTS = {
    "\u0300": "`", "\u0301": "'", "\u0302": "^", "\u0303": "~", "\u0304": "=", "\u0306": "u", "\u0307": ".",
    "\u0308": '"', "\u030a": "r", "\u030b": "H", "\u030c": "v", "\u0323": "d", "\u0326": "c", "\u0327": "c",
    "\u0328": "k", "\u0331": "b",
}  # fmt: skip
_BELOW = "dckb"
_LETTERS = {
    "ß": "ss", "æ": "ae", "Æ": "AE", "œ": "oe", "Œ": "OE", "ø": "o", "Ø": "O", "ł": "l", "Ł": "L", "ı": "i",
    "ȷ": "j", "ð": "dh", "Ð": "DH", "đ": "dj", "Đ": "DJ", "þ": "th", "Þ": "TH", "ŋ": "ng", "Ŋ": "NG",
}  # fmt: skip
# BibTeX counts even escaped braces, so they go by name.
_SIGNS = {
    "{": "textbraceleft", "}": "textbraceright", "\\": "textbackslash", "~": "textasciitilde",
    "^": "textasciicircum", "<": "textless", ">": "textgreater", "|": "textbar", "§": "S", "¶": "P",
    "†": "dag", "‡": "ddag", "£": "pounds", "€": "texteuro", "©": "copyright", "®": "textregistered",
    "™": "texttrademark", "°": "textdegree", "…": "ldots", "•": "textbullet", "¡": "textexclamdown",
    "¿": "textquestiondown",
}  # fmt: skip
_CHARACTERS = {
    **{character: "\\" + character for character in "%&#_$"},
    **{character: f"{{\\{name}}}" for character, name in (_LETTERS | _SIGNS).items()},
    **dict.fromkeys('"”»', "''"), **dict.fromkeys("“„«", "``"), **dict.fromkeys("’′´ʼ", "'"),
    **dict.fromkeys("‘ʻ", "`"), **dict.fromkeys("‐‑", "-"), "–": "--", "—": "---", "″": "''", "⁄": "/",
}  # fmt: skip

_PLAIN = re.compile(r"[A-Za-z0-9 .,:;!?()\[\]'/*+=@-]*")
_INVISIBLE = ("Cc", "Cf", "Cs", "Mn")


def text_as_tex(text: str) -> str:
    """Each special letter is in braces of its own, which BibTeX then treats as one letter of a name."""
    if _PLAIN.fullmatch(text):
        return text
    written = []
    characters = unicodedata.normalize("NFC", re.sub(r"\s+", " ", text))
    for is_settable, run in groupby(characters, lambda character: _character(character) is not None):
        if is_settable:
            written += [_character(character) or "" for character in run]
        else:
            written.append(f"{{\\{UNICODE_ONLY}{{{''.join(run)}}}}}")
    return "".join(written)


def _character(character: str) -> str | None:
    if character in _CHARACTERS:
        return _CHARACTERS[character]
    if " " <= character <= "~":
        return character
    if unicodedata.category(character) in _INVISIBLE:
        return ""
    if symbol := maths_symbols().get(character):
        return f"{{${symbol.strip()}$}}"
    base, *marks = list(unicodedata.normalize("NFD", character))
    if marks and (base in _LETTERS or (base.isascii() and base.isalpha())):
        return _accented(base, marks)
    if marks and base.isalpha() and base in maths_symbols():
        return _character(base)  # Greek, which is set as maths and so without its accents
    simpler = unicodedata.normalize("NFKC", character)  # ﬁ, ², ℝ, a full-width comma
    parts = [_character(part) for part in simpler] if simpler != character else [None]
    if None in parts:
        return None
    tex = "".join(filter(None, parts))
    kind = unicodedata.decomposition(character).partition(" ")[0]
    return f"{{\\text{kind[1:-1]}script{{{tex}}}}}" if kind in ("<super>", "<sub>") else tex


def _accented(base: str, marks: list[str]) -> str:
    """TeX has no horn or hook, as Vietnamese uses, so those are left off."""
    accents = [_ACCENTS[mark] for mark in marks if mark in _ACCENTS]
    tex = f"\\{_LETTERS[base]}" if base in _LETTERS else base
    if base in "ij" and any(accent not in _BELOW for accent in accents):
        tex = "\\" + base
    for accent in sorted(accents, key=lambda accent: accent in _BELOW):
        tex = f"\\{accent}{{{tex}}}"
    return tex if tex == base else f"{{{tex}}}"
