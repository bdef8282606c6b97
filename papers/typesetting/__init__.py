"""Turns the TeX-ish text that authors type into HTML with MathML, and into plain text."""

import html
import re
import unicodedata
from dataclasses import dataclass

import nh3
from math_core import LatexError, LatexToMathML

VERSION = 1

_CONVERTER = LatexToMathML(allow_unreliable_rendering=True, fancy_error=False)
_CLEANER = nh3.Cleaner(
    tags={
        "math",
        "mi",
        "mn",
        "mo",
        "mrow",
        "mtext",
        "mspace",
        "msub",
        "msup",
        "msubsup",
        "mfrac",
        "msqrt",
        "mroot",
        "mover",
        "munder",
        "munderover",
    },
    attributes={"*": {"mathvariant", "stretchy", "accent", "lspace", "rspace", "linethickness"}},
)
_PIECE = re.compile(r"\$([^$]{1,2000})\$|(https?://[^\s{}<>]*[\w/])")
_MARKS = {"'": "\u0301", "`": "\u0300", '"': "\u0308", "^": "\u0302", "~": "\u0303"}


@dataclass(frozen=True)
class Typeset:
    html: str
    text: str
    has_math: bool


def _escape(text: str) -> str:
    return html.escape(text, quote=False).replace('"', "&quot;")


def _formula(tex: str) -> str:
    if tex.count("{") + tex.count("\\") <= 30 and not re.search(r"def|command|\\let|%|operatorname", tex):
        try:
            mathml = _CONVERTER.convert_with_local_state(tex, displaystyle=False)
            return _CLEANER.clean(mathml).replace("&nbsp;", "\xa0")
        except LatexError:
            pass
    return f'<code class="tex">{_escape(tex)}</code>'


def typeset(source: str, *, links: bool = True) -> Typeset:
    parts = _PIECE.split(" ".join(source.split()))
    out = []
    for index, part in enumerate(parts):
        if part is None:
            continue
        if index % 3 == 1:
            out.append(_formula(part))
        elif index % 3 == 2:
            url = _escape(part)
            out.append(f'<a href="{url}">{url}</a>' if links else f'<code class="tex">{url}</code>')
        else:
            out.append(_escape(typeset_name(part, strip=False)))
    markup = "".join(out)
    return Typeset(markup, html.unescape(re.sub("<[^>]*>", "", markup)), "<math" in markup)


def typeset_name(name: str, *, strip: bool = True) -> str:
    name = re.sub(r"\\(['`\"^~])\{?(\w)\}?", lambda m: m[2] + _MARKS[m[1]], name)
    return unicodedata.normalize("NFC", name.strip() if strip else name)


def split_authors(raw: str) -> list[str]:
    names = re.split(r",|\band\b", re.sub(r"\([^()]*\)", "", raw))
    return [typeset_name(name) for name in names if name.strip()]
