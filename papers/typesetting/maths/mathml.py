"""The allowlist: only the elements, attributes and classes named here reach a page.

It also adapts math-core's output to MathML Core and to a policy that forbids inline styles.
"""

import re
from xml.etree.ElementTree import Element, ParseError, fromstring

from ..source import escape, words
from .converter import Unrenderable
from .rewriting import STAND_INS

TOKENS = frozenset(["mi", "mn", "mo", "mtext"])
_ELEMENTS = TOKENS | words("""
    math mrow mspace msub msup msubsup mfrac msqrt mroot mover munder munderover mmultiscripts mprescripts
    mtable mtr mtd mpadded mphantom menclose
""")

_DEEPEST = 64

_FLAG = re.compile("true|false")
_LENGTH = re.compile(r"0|[0-3](?:\.\d+)?r?em")
_ATTRIBUTES = {
    **dict.fromkeys(words("stretchy symmetric largeop movablelimits accent accentunder displaystyle"), _FLAG),
    **dict.fromkeys(words("lspace rspace minsize maxsize width height depth linethickness"), _LENGTH),
    "display": re.compile("block"),
    "form": re.compile("prefix|infix|postfix"),
    "mathvariant": re.compile("normal"),
    "scriptlevel": re.compile("[0-2]"),
    "columnspan": re.compile("[1-9]"),
}

# Found in a style, a class or a notation, each of these gives its class in maths.css.
_CLASSES = [
    (re.compile(pattern), name)
    for pattern, name in [
        (r"text-align: left", "tex-left"),
        (r"text-align: right", "tex-right"),
        (r"padding-left: ?0;", "tex-flush-left"),
        (r"padding-right: ?0;", "tex-flush-right"),
        (r"padding-top: ?0;", "tex-tight"),
        (r"padding-left: ?0\.", "tex-space-left"),
        (r"padding-right: ?0\.", "tex-space-right"),
        (r"padding-left: ?1em", "tex-indent"),
        (r"margin-left: ?-", "tex-back"),
        (r"border-top", "tex-rule-top"),
        (r"border-bottom", "tex-rule-bottom"),
        (r"border-left", "tex-rule-left"),
        (r"border-right", "tex-rule-right"),
        (r"small-caps", "tex-caps"),
        (r"sans-serif-font", "tex-sans"),
        (r"^box", "tex-box"),
        (r"^\w+strike", "tex-strike"),
    ]
]
_TEXT_CLASSES = {"b": "tex-bold", "i": "tex-italic", "em": "tex-italic", "code": "tex-mono"}
_LINES = {"mover": "tex-overline", "munder": "tex-underline"}
_RESTORED = str.maketrans({stand_in: character for character, stand_in in STAND_INS.items()})


def parse(markup: str) -> Element:
    try:
        math = fromstring(markup.replace("&ApplyFunction;", "\u2061"))
    except ParseError as error:
        raise Unrenderable("gives malformed MathML") from error
    # Level by level, because everything after this is recursive.
    level = [math]
    for _ in range(_DEEPEST):
        for element in level:
            _clean(element)
        level = [child for element in level for child in element]
        if not level:
            return math
    raise Unrenderable("nested too deeply")


def serialise(element: Element) -> str:
    attributes = ""
    for name, value in element.items():
        attributes += f' {name}="{value}"'
    inside = escape(element.text) if element.text else "".join([serialise(child) for child in element])
    return f"<{element.tag}{attributes}>{inside}</{element.tag}>"


def _classes(element: Element) -> list[str]:
    look = element.get("notation", "") + element.get("style", "") + element.get("class", "")
    return [name for pattern, name in _CLASSES if pattern.search(look)] if look else []


def _clean(element: Element) -> None:
    tag = element.tag
    if tag not in _ELEMENTS or element.tail or (element.text and tag not in TOKENS):
        raise Unrenderable("gives markup outside the allowlist")
    classes = []
    if element.attrib:
        classes = _classes(element)
        is_space = tag == "mspace" and (
            "width" in element.attrib or element.get("style", "").startswith("width")
        )
        element.attrib = {
            name: value
            for name, value in element.items()
            if name in _ATTRIBUTES and _ATTRIBUTES[name].fullmatch(value)
        }
        if is_space:
            element.attrib.setdefault("width", "0.5em")
    if tag in TOKENS:
        if len(element):
            classes += _flatten(element)
        element.text = element.text or ""
        if not element.text.isprintable():
            element.text = element.text.translate(_RESTORED)
        if tag == "mi" and len(element.text) == 1 and "Α" <= element.text <= "Ω":
            element.set("mathvariant", "normal")  # as TeX sets it, also when typed in Unicode
    elif tag == "mrow" and len(element) == 2 and element[0].tag == "mo" and _is_empty_row(element[1]):
        # The converter's way of hiding a bracket from math-core.
        element.tag, element.attrib, element.text = "mo", element[0].attrib, element[0].text
        del element[:]
        return _clean(element)
    elif tag == "menclose":
        element.tag = "mrow"
    elif tag in _LINES and len(element) == 2 and element[1].text == "\u0332":
        # Chromium does not stretch this line, so a border draws it.
        element.tag, element.attrib = "mrow", {}
        del element[1]
        classes.append(_LINES[tag])
    elif tag in ("mover", "munder", "munderover"):
        classes += _place_marks(element)
    elif tag in ("msup", "msubsup") and not "".join(element[-1].itertext()).strip("′″‴"):
        classes.append("tex-primed")
    if classes:
        element.set("class", " ".join(classes))


def _is_empty_row(element: Element) -> bool:
    return element.tag == "mrow" and not len(element)


def _place_marks(element: Element) -> list[str]:
    """Work around the accents and arrow labels that Chromium would put beside their place."""
    for index, label in enumerate(element):
        # An invisible strut asks for a long arrow, but only lifts the label away from a short one.
        if index and label.tag in _LINES and len(label) == 2 and label[1].tag == "mspace":
            element[index] = label[0]
            if element.tag == "mover":
                return ["tex-labelled"]
    if not element.get("accent") or len(element) != 2:
        return []
    base, mark = element
    if mark.text == "\u20d7":
        mark.text = "→"
        return ["tex-vector"]
    return ["tex-slanted"] if base.tag == "mi" and not base.attrib else []


def _flatten(token: Element) -> list[str]:
    """Styled text comes as HTML inside the token. Its styles become the token's classes."""
    classes = []
    for inner in list(token.iter())[1:]:
        classes += [_TEXT_CLASSES[inner.tag]] if inner.tag in _TEXT_CLASSES else _classes(inner)
    token.text = "".join(token.itertext())
    del token[:]
    return classes
