"""The allowlist: only the elements, attributes and classes named here reach a page.

It also adapts math-core's output to MathML Core and to a policy that forbids inline styles.
"""

import re
from xml.etree.ElementTree import Element, ParseError, fromstring

from ..source import escape
from .converter import Unrenderable
from .rewriting import STAND_INS

TOKENS = frozenset(["mi", "mn", "mo", "mtext"])
_ELEMENTS = TOKENS | frozenset(
    """math mrow mspace msub msup msubsup mfrac msqrt mroot mover munder munderover mmultiscripts mprescripts
    mtable mtr mtd mpadded mphantom menclose""".split()
)

_FLAG = re.compile("true|false")
_LENGTH = re.compile(r"0|[0-3](?:\.\d+)?r?em")
_ATTRIBUTES = {
    **dict.fromkeys(
        "stretchy symmetric largeop movablelimits accent accentunder displaystyle".split(), _FLAG
    ),
    **dict.fromkeys("lspace rspace minsize maxsize width height depth linethickness".split(), _LENGTH),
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
    for element in math.iter():
        _clean(element)
    return math


def serialise(element: Element) -> str:
    attributes = "".join([f' {name}="{value}"' for name, value in element.items()])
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
        element.text = (element.text or "").translate(_RESTORED)
    elif tag == "menclose":
        element.tag = "mrow"
    elif tag in _LINES and len(element) == 2 and element[1].text == "\u0332":
        # Chromium does not stretch this line, so a border draws it.
        element.tag, element.attrib = "mrow", {}
        del element[1]
        classes.append(_LINES[tag])
    if classes:
        element.set("class", " ".join(classes))


def _flatten(token: Element) -> list[str]:
    """Styled text comes as HTML inside the token. Its styles become the token's classes."""
    classes = []
    for inner in list(token.iter())[1:]:
        classes += [_TEXT_CLASSES[inner.tag]] if inner.tag in _TEXT_CLASSES else _classes(inner)
    token.text = "".join(token.itertext())
    del token[:]
    return classes
