"""TeX's accents and named symbols as Unicode."""

import re
import unicodedata
from functools import lru_cache

from pylatexenc.latex2text import get_default_latex_context_db

NO_BREAK_SPACE = "\xa0"
THIN_SPACE = "\u202f"

_PYLATEXENC = get_default_latex_context_db()

_MARKS = {
    "`": "\u0300", "'": "\u0301", "^": "\u0302", "~": "\u0303", "=": "\u0304", "u": "\u0306",
    ".": "\u0307", '"': "\u0308", "r": "\u030a", "H": "\u030b", "v": "\u030c", "d": "\u0323",
    "c": "\u0327", "k": "\u0328", "b": "\u0331", "t": "\u0361",
}  # fmt: skip

# What pylatexenc lacks, or reads otherwise than an abstract means it.
_SYMBOLS = {
    **{character: character for character in "%&#_${}"},
    **dict.fromkeys([" ", "\n", ";", ":", ">", "quad", "qquad", "space", "enspace", "hfill"], " "),
    **dict.fromkeys(["!", "/", "@"], ""),
    **dict.fromkeys([",", "thinspace"], THIN_SPACE),
    **dict.fromkeys(["deg", "degr", "degree", "arcdeg", "textdegree"], "°"),
    **{name: name for name in ["TeX", "LaTeX", "BibTeX"]},
    # TeX would hide this hyphen, but in abstracts it nearly always is a real one, needlessly escaped.
    "-": "-",
    "|": "‖", "~": "~", "^": "^", "'": "'", '"': '"', "`": "`", ".": ".", "=": "=",
    "arcsec": "″", "arcmin": "′", "farcs": ".″", "farcm": ".′", "fdg": ".°", "micron": "μm",
    "sun": "⊙", "earth": "⊕", "Msun": "M⊙", "msun": "M⊙", "Lsun": "L⊙", "Rsun": "R⊙", "kms": "km s⁻¹",
    "la": "≲", "ga": "≳", "angstrom": "Å", "slash": "/", "textbackslash": "\\", "textasciitilde": "~",
    "textasciicircum": "^", "textunderscore": "_", "textless": "<", "textgreater": ">", "textbar": "|",
    "ie": "i.e.", "eg": "e.g.", "etal": "et al.", "etc": "etc.", "iid": "i.i.d.", "LaTeXe": "LaTeX2ε",
    "euro": "€", "pounds": "£", "S": "§", "P": "¶", "dag": "†", "ddag": "‡", "lbrace": "{", "rbrace": "}",
}  # fmt: skip

_LETTER = r"(?:ss|aa|AA|ae|AE|oe|OE|dj|DJ|dh|DH|th|TH|[oOlLij])(?![A-Za-z])"
_BASE = rf"(?:[^\W\d_]|\\{_LETTER}(?: (?=[a-z])|\{{\}})?)"
_ACCENTED = re.compile(
    r"""\\(?:a?(?P<sign>[`'^~=."])|(?P<name>[urHvdckbt])(?![A-Za-z]))"""
    rf"(?: ?\{{ ?(?P<twice>\{{)?(?P<braced>{_BASE}[^\W\d_]{{0,8}}) ?\}}(?(twice)\}})"
    rf"|(?P<gap> )?(?P<bare>{_BASE}))"
)
# A space ends the name of a special letter, as in `S\o ren`. After a number it is a unit: `5 \AA wide`.
_LETTER_IN_WORD = re.compile(rf"(?<![\d\0])(?<![\d\0][ ~])(?<!\\,)\\({_LETTER}) (?=[a-z])")
_COMMAND = re.compile(r"\\([A-Za-z]+|.)|[{}]", re.DOTALL)

_SUPERSCRIPTS = dict(zip("0123456789+-−=()ni∘′″*∗†", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿⁱ°′″**†", strict=True))
_SUBSCRIPTS = dict(zip("0123456789+-−=()⊙⊕", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎⊙⊕", strict=True))


@lru_cache(maxsize=4096)
def symbol(name: str) -> str | None:
    """What a command without arguments stands for, if it is known."""
    if name in _SYMBOLS:
        return _SYMBOLS[name]
    meaning = getattr(_PYLATEXENC.get_macro_spec(name), "simplify_repl", None)
    return meaning if isinstance(meaning, str) and len(meaning) == 1 and meaning != "\n" else None


def read_letter(text: str, position: int) -> tuple[str, int] | None:
    """The accented or special letter whose command starts at this position, and where it ends."""
    if match := _LETTER_IN_WORD.match(text, position):
        return symbol(match[1]) or match[1], match.end()
    match = _ACCENTED.match(text, position)
    if not match or (
        match["gap"] and match["sign"] in ("~", ".") and not text[position - 1 : position].isalpha()
    ):
        return None
    letters = match["braced"] or match["bare"]
    # arXiv's own conversion turns β into `\b{eta}`, and so on for each name that starts like an accent.
    if (
        match["name"]
        and len(letters) > 1
        and (greek := symbol(match["name"] + letters))
        and "α" <= greek <= "ϵ"
    ):
        return greek, match.end()
    if letters[0] == "\\":
        name = letters[1:].strip(" {}")
        letters = name if name in ("i", "j") else symbol(name) or name
    if match["sign"] == "'" and letters == "s" and _is_possessive(text, position, match):
        return "'s", match.end()
    marked = letters[0].replace("ı", "i") + _MARKS[match["sign"] or match["name"]] + letters[1:]
    composed = unicodedata.normalize("NFC", marked)
    # Without braces, an accent that makes no real letter is something else: `G\H and`.
    return None if match["gap"] and len(composed) > 1 else (composed, match.end())


def _is_possessive(text: str, position: int, match: re.Match[str]) -> bool:
    """`Net\\'s output` has an escaped apostrophe, but `Jano\\'s` and `Wi\\'sniewski` have a Polish letter."""
    before, after = text[position - 1 : position], text[match.end() : match.end() + 1]
    return bool(match["bare"]) and after == " " and before.isalpha() and before not in "aeiouy"


def to_unicode(text: str) -> str:
    """A short text without its braces, with accents and symbols resolved and other commands named."""
    parts = []
    position = 0
    while match := _COMMAND.search(text, position):
        parts.append(text[position : match.start()])
        position = match.end()
        if name := match[1]:
            if letter := read_letter(text, match.start()):
                parts.append(letter[0])
                position = letter[1]
            else:
                meaning = symbol(name)
                parts.append(name if meaning is None else meaning)
    return "".join(parts) + text[position:]


def script(mark: str, text: str) -> str:
    """A superscript (`^`) or subscript (`_`) in plain text: x², H₂, T_eff, e^(iπ)."""
    small = _SUPERSCRIPTS if mark == "^" else _SUBSCRIPTS
    if all(character in small for character in text):
        return "".join(small[character] for character in text)
    is_one_term = len(text) == 1 or (text.isalnum() and mark == "_") or text in ("st", "nd", "rd", "th")
    return mark + text if is_one_term else f"{mark}({text})"
