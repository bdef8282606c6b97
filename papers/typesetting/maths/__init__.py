"""Renders one formula as MathML and as plain text."""

from dataclasses import dataclass
from functools import lru_cache
from xml.etree.ElementTree import SubElement

from .converter import Kind, Unrenderable, convert, kind_of
from .linear import linear
from .mathml import parse, serialise
from .rewriting import rewrite
from .wrapping import allow_wrapping, width_of

__all__ = ["Formula", "Kind", "Unrenderable", "kind_of", "render", "render_or_raise"]

_LONGEST_CACHED = 80


@dataclass(frozen=True)
class Formula:
    html: str
    text: str
    width: float  # roughly, in letters
    private_macros: tuple[str, ...]  # commands that are shown by their names


def render(tex: str, display: bool = False, stop: str = "") -> Formula | None:
    """The formula, ending in the sentence's stop if one is given, or None if it must be shown as typed."""
    return (_cached if len(tex) <= _LONGEST_CACHED else _render)(tex, display, stop)


def render_or_raise(tex: str, display: bool = False, stop: str = "") -> Formula:
    rewritten, private_macros = rewrite(tex)
    math = parse(convert(rewritten, display))
    if stop:
        SubElement(math, "mtext").text = stop
    text, width = linear(math), width_of(math)
    allow_wrapping(math, width)
    return Formula(serialise(math), text, width, private_macros)


def _render(tex: str, display: bool, stop: str) -> Formula | None:
    try:
        return render_or_raise(tex, display, stop)
    except Unrenderable:
        return None


_cached = lru_cache(maxsize=8192)(_render)
