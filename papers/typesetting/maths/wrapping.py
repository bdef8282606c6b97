"""Chromium never breaks a line inside MathML, so a long formula is cut into pieces that maths.css lets wrap.

It stays one `<math>` element. A piece that is still too wide for a phone scrolls by itself.
"""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from .linear import is_infix
from .mathml import TOKENS

# Widths are in letters.
_ALWAYS_FITS = 16
_SHORTEST_PIECE = 4
_LONG_PIECE = 9

_OPENERS, _CLOSERS = frozenset("([{⟨⌊⌈"), frozenset(")]}⟩⌋⌉")
_TALL = frozenset(["mfrac", "mtable", "munderover", "munder", "mroot"])
_WORD = re.compile(r"\s*\S+\s*|\s+")


def width_of(element: Element) -> float:
    tag = element.tag
    if tag in TOKENS:
        return len(element.text or "") + (1.5 if tag == "mo" and is_infix(element) else 0)
    if tag == "mspace":
        return 2 * float(element.get("width", "0").rstrip("rem"))
    widths = [width_of(child) for child in element]
    if tag in ("mfrac", "mtable", "mover", "munder", "munderover"):
        return max(widths, default=0) + 0.5
    if tag in ("msub", "msup", "msubsup") and widths:
        return widths[0] + 0.75 * max(widths[1:], default=0)
    return sum(widths) + (1.5 if tag in ("mtd", "msqrt", "mroot") else 0)


def allow_wrapping(math: Element, width: float) -> None:
    if width <= _ALWAYS_FITS:
        return
    # `\displaystyle` at the start governs the whole formula, and so each piece.
    whole = math[0] if len(math) == 1 and math[0].tag == "mrow" and "class" not in math[0].attrib else None
    style = whole.attrib if whole is not None else {}
    row = list(_in_a_row(whole if whole is not None and style else math))
    del math[:]
    math.set("class", "tex-long")
    for elements in _pieces(row):
        if len(math):
            math.append(Element("mspace", {"class": "tex-break"}))
        if is_infix(elements[-1]):
            elements[-1].set("form", "infix")  # at the end of a row it would lose its spacing
        piece = Element("mrow", style)
        piece.extend(elements)
        if width_of(piece) > _ALWAYS_FITS:
            piece.set("class", "tex-wide")
        math.append(piece)


def _in_a_row(parent: Element) -> Iterator[Element]:
    """The children, with long groups opened up and long text cut into words."""
    for child in parent:
        if child.tag == "mtext" and len(child.text or "") > _SHORTEST_PIECE:
            for word in _WORD.findall(child.text or ""):
                element = Element("mtext", child.attrib)
                element.text = word
                yield element
        elif child.tag == "mrow" and not child.attrib and width_of(child) > _LONG_PIECE and _opens_up(child):
            yield from _in_a_row(child)
        else:
            yield child


def _opens_up(row: Element) -> bool:
    """Brackets that grow with something tall must stay in one row with it. Others need not grow."""
    fences = [
        child
        for child in row
        if child.tag == "mo"
        and not {"stretchy", "minsize"} & child.attrib.keys()
        and (child.text in _OPENERS or child.text in _CLOSERS or child.text in ("|", "‖"))
    ]
    if fences and (width_of(row) <= _ALWAYS_FITS or any(inner.tag in _TALL for inner in row.iter())):
        return False
    for fence in fences:
        fence.set("stretchy", "false")
        if fence.text in ("|", "‖"):
            fence.attrib.update(lspace="0", rspace="0")
    return True


def _pieces(row: list[Element]) -> Iterator[list[Element]]:
    """Cut after an operator as TeX does, and inside brackets or at a comma only if the piece grows long."""
    piece: list[Element] = []
    width = depth = 0.0
    for element in row:
        piece.append(element)
        width += width_of(element)
        text = element.text or ""
        depth += (text in _OPENERS) - (text in _CLOSERS)
        is_gap = text[-1:].isspace() or (element.tag == "mspace" and width_of(element) >= 1)
        is_good = is_gap or (is_infix(element) and depth <= 0)
        is_fair = is_infix(element) or (text in (",", ";") and element.get("rspace") != "0")
        if (is_good and width >= _SHORTEST_PIECE) or (is_fair and width >= _LONG_PIECE):
            yield piece
            piece, width = [], 0
    if piece:
        yield piece
