"""A typeset title, with its MathML, as TeX."""

import re
import unicodedata
from xml.etree.ElementTree import Element, fromstring

from .commands import maths_symbols
from .text import text_as_tex

_TEXT_STYLES = {
    "i": "textit", "em": "emph", "b": "textbf", "code": "texttt", "sup": "textsuperscript",
    "sub": "textsubscript", "tex-caps": "textsc", "tex-sans": "textsf", "tex-bold": "textbf",
    "tex-italic": "textit", "tex-mono": "texttt",
}  # fmt: skip
_LINES = {"tex-overline": "overline", "tex-underline": "underline"}
_ACCENTS = {
    **dict.fromkeys("¯‾\u0304\u0305", "bar"), **dict.fromkeys("˜~\u0303", "tilde"),
    **dict.fromkeys("ˆ^\u0302", "hat"), **dict.fromkeys("→\u20d7", "vec"), **dict.fromkeys("˙\u0307", "dot"),
    **dict.fromkeys("¨\u0308", "ddot"), **dict.fromkeys("ˇ\u030c", "check"), "˘": "breve", "´": "acute",
    "`": "grave",
}  # fmt: skip
_WIDE_ACCENTS = {"bar": "overline", "tilde": "widetilde", "hat": "widehat", "vec": "overrightarrow"}
# By a word in the character's Unicode name. The first that fits is taken.
_ALPHABETS = {
    "DOUBLE-STRUCK": "mathbb", "FRAKTUR": "mathfrak", "BLACK-LETTER": "mathfrak", "SCRIPT CAPITAL": "mathcal",
    "SANS-SERIF": "mathsf", "MONOSPACE": "mathtt", "BOLD ITALIC": "boldsymbol", "BOLD": "mathbf",
}  # fmt: skip
_SCRIPTS = {"msub": "_", "msup": "^", "msubsup": "_^", "munder": "_", "mover": "^", "munderover": "_^"}

_ORDINARY = re.compile(r"[A-Za-z0-9.,:;!?()\[\]/*+=<>|@-]")
_ONE_ATOM = re.compile(r"[^{}\\]|[0-9]+|\\[A-Za-z]+ |\\(?:math|text)[a-z]+\{[^{}]*\}")
_NEEDLESS_SPACE = re.compile(r"(\\[A-Za-z]+) (?![A-Za-z])")


def title_as_tex(html: str) -> str:
    return _prose(fromstring(f"<p>{html}</p>"))


def _prose(element: Element) -> str:
    if element.tag == "math":
        formula = _NEEDLESS_SPACE.sub(r"\1", _row(element))
        return f"${formula}$" if formula else ""
    tex = text_as_tex(element.text or "")
    tex += "".join(_prose(child) + text_as_tex(child.tail or "") for child in element)
    style = _TEXT_STYLES.get(element.tag) or _TEXT_STYLES.get(element.get("class", ""))
    # In braces, or BibTeX would take a title that starts with it for one accented letter.
    return f"{{\\{style}{{{tex}}}}}" if style else tex


def _row(element: Element) -> str:
    return "".join(map(_maths, element))


def _maths(element: Element) -> str:
    text, css_class = element.text or "", element.get("class", "")
    parts = [_maths(child) for child in element]
    match element.tag, parts:
        case "mtext", _:
            return f"\\{_TEXT_STYLES.get(css_class, 'textrm')}{{{text_as_tex(text)}}}"
        case "mi" | "mo" | "mn", _:
            tex = _characters(text)
            is_name = text.isascii() and text.isalpha() and (len(text) > 1 or "mathvariant" in element.attrib)
            return f"\\mathrm{{{tex}}}" if is_name else tex
        case "mspace", _:
            return r"\," if element.get("width", "0") != "0" else ""
        case "mphantom", _:
            return ""
        case "mfrac", [above, below]:
            has_bar = element.get("linethickness") != "0"
            return f"\\frac{{{above}}}{{{below}}}" if has_bar else f"{{{above}\\atop {below}}}"
        case "msqrt", _:
            return f"\\sqrt{{{''.join(parts)}}}"
        case "mroot", [radicand, index]:
            return f"\\sqrt[{{{index}}}]{{{radicand}}}"
        case "mover", [base, _] if accent := _ACCENTS.get(element[1].text or ""):
            return f"\\{accent if _ONE_ATOM.fullmatch(base) else _WIDE_ACCENTS.get(accent, accent)}{{{base}}}"
        case tag, [base, *scripts] if len(scripts) == len(_SCRIPTS.get(tag, "")) > 0:
            base = base if _ONE_ATOM.fullmatch(base) else f"{{{base}}}"
            return base + "".join(
                f"{mark}{{{tex}}}" for mark, tex in zip(_SCRIPTS[tag], scripts, strict=True)
            )
        case "mtable", _:
            return r";\,".join(parts)  # a reference has one line
        case "mtr", _:
            return r"\;".join(parts)
    return f"\\{_LINES[css_class]}{{{''.join(parts)}}}" if css_class in _LINES else "".join(parts)


def _characters(text: str) -> str:
    written: list[str] = []
    for character in text:
        if character == "\u0338":
            written.insert(-1, r"\not ")
        else:
            written.append(_character(character))
    return "".join(written)


def _character(character: str) -> str:
    if _ORDINARY.fullmatch(character):
        return character
    if symbol := maths_symbols().get(character):
        return f"{{{symbol}}}" if "^" in symbol else symbol  # or the next superscript would be a second one
    if character.isspace():
        return r"\,"
    if unicodedata.decomposition(character).startswith("<font>"):
        letter, name = _character(unicodedata.normalize("NFKC", character)), unicodedata.name(character)
        alphabet = next((alphabet for word, alphabet in _ALPHABETS.items() if word in name), None)
        if alphabet == "mathbb" and not "A" <= letter <= "Z":
            alphabet = "mathbf"  # amssymb's has only capitals
        return f"\\{alphabet}{{{letter}}}" if alphabet else letter
    base, *marks = list(unicodedata.normalize("NFD", character))
    if marks == ["\u0338"]:
        return r"\not " + _character(base)
    tex = text_as_tex(character)
    return f"\\textrm{{{tex}}}" if tex else ""
