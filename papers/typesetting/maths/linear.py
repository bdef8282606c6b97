"""A formula as one line of Unicode, for page titles, search and mail."""

import re
import unicodedata
from xml.etree.ElementTree import Element

from ..symbols import script
from .mathml import TOKENS

_ACCENTS = {
    "ˆ": "\u0302", "^": "\u0302", "˜": "\u0303", "~": "\u0303", "¯": "\u0304", "˙": "\u0307", "¨": "\u0308",
    "ˇ": "\u030c", "˘": "\u0306", "´": "\u0301", "`": "\u0300", "˚": "\u030a", "→": "\u20d7",
}  # fmt: skip
# Styled letters become the plain ones that a reader would search for. Blackboard bold means something else.
_PLAIN: dict[int, str] = {
    **{
        code: unicodedata.normalize("NFKC", chr(code))
        for code in [*range(0x1D400, 0x1D800), *map(ord, "ℬℰℱℋℐℒℳℛℯℊℴℭℌℨℎ")]
        if not 0x1D538 <= code <= 0x1D56B
    },
    **dict.fromkeys([0xFE00, 0xFE01, 0x200B, 0x2061, 0x2062, 0x2063, 0x2064], ""),
}
_SCRIPTS = {"msub": "_", "munder": "_", "msup": "^", "mover": "^", "msubsup": "_^", "munderover": "_^"}
_ONE_TERM = re.compile(r"[\d.]*|√?\d+|[√∂]?[^\W\d]\w*′?|\([^()]*\)")
_NEVER_SPACED = frozenset("()[]{}⟨⟩⌊⌋⌈⌉|‖/\\.,;!?′″‴…⋯%∂∇√¬∀∃∑∏∫∮⋃⋂⨁⨂\u2061\u2062\u2063")


def linear(math: Element) -> str:
    return unicodedata.normalize("NFC", " ".join(_text(math, spaced=True).split()).replace("...", "…"))


def is_infix(element: Element) -> bool:
    """Whether this is a relation or an operation between two things."""
    return (
        element.tag == "mo"
        and element.text not in _NEVER_SPACED
        and element.get("lspace") != "0"
        and element.get("rspace") != "0"
    )


def _text(element: Element, spaced: bool) -> str:
    tag = element.tag
    if tag in TOKENS:
        text = element.text or ""
        if text.isascii() and tag != "mo":
            return text
        text = text.translate(_PLAIN)
        if element.text == "\u2061":
            return " " if "lspace" in element.attrib else ""
        if spaced and tag == "mo" and text in (",", ";") and element.get("rspace") != "0":
            return text + " "
        return f" {text} " if spaced and is_infix(element) else text
    if tag == "mspace":
        return " " if "width" in element.attrib else ""
    if tag == "mphantom":
        return ""
    if tag in _SCRIPTS and len(element) > 1:
        return _scripted(element, spaced)
    parts = [_text(child, spaced and tag not in ("mfrac", "msqrt", "mroot")) for child in element]
    if tag == "mfrac" and len(parts) == 2:
        if element.get("linethickness") == "0":
            return " choose ".join(parts)
        return "/".join(map(_bracketed, parts))
    if tag == "mroot" and len(parts) == 2:
        return script("^", parts[1]) + "√" + _bracketed(parts[0])
    if tag == "msqrt":
        return "√" + _bracketed("".join(parts))
    if element.get("class") == "tex-overline":
        return _accented("".join(parts), "\u0304")
    return {"mtable": "; ", "mtr": " "}.get(tag, "").join(parts)


def _scripted(element: Element, spaced: bool) -> str:
    base = _text(element[0], spaced)
    scripts = [_text(child, spaced=False).strip() for child in element[1:]]
    if element.get("accent") or element.get("accentunder"):
        mark = _ACCENTS.get(scripts[0], scripts[0])
        return _accented(base, mark) if len(mark) == 1 and unicodedata.combining(mark) else base
    written = [script(mark, text) for mark, text in zip(_SCRIPTS[element.tag], scripts, strict=False)]
    is_operator = base.endswith(" ") or (element[0].tag == "mo" and base in "∑∏∫∮⋃⋂⨁⨂")
    return base.rstrip() + "".join(written) + (" " if is_operator else "")


def _accented(text: str, mark: str) -> str:
    return "".join([character + mark if character.isalnum() else character for character in text])


def _bracketed(text: str) -> str:
    text = text.strip()
    return text if _ONE_TERM.fullmatch(text) else f"({text})"
