"""The only way into math-core, which can exhaust the memory or the stack of the whole process."""

import re
from enum import Enum, auto
from functools import lru_cache

from math_core import LatexError, LatexToMathML

from ..source import MAX_DEPTH
from .macros import WITH_ARGUMENTS

MAX_LENGTH = 2000
MAX_CHAIN = 60

TOKEN = re.compile(r"\\[A-Za-z]+|\\.|.", re.DOTALL)

_CONVERTER = LatexToMathML(macros=WITH_ARGUMENTS, allow_unreliable_rendering=True, fancy_error=False)
_DEFINITION = re.compile(
    r"\\(?:[gex]?def|(?:future)?let|csname|(?:re)?new[a-z]{4,}(?<!line)|provide\w+|Declare\w+)"
)
_STRUCTURE = re.compile(r"\\[A-Za-z]+|\\.|[{}√]|[\^_](?! ?[{\\A-Za-z0-9])", re.DOTALL)
_ONE_TOKEN = re.compile(r"<math>(?:<(m[ion])[^<>]*>[^<>]+</\1>|<mspace [^<>]*>|<mtext>\s</mtext>)</math>")


class Unrenderable(Exception):
    """The formula is wrong or past a limit. The message says which."""


class Kind(Enum):
    UNKNOWN = auto()
    SYMBOL = auto()  # complete by itself
    OTHER = auto()  # may take in what follows it


@lru_cache(maxsize=4096)
def kind_of(name: str) -> Kind:
    try:
        markup = _CONVERTER.convert_with_local_state("\\" + name, displaystyle=False)
    except LatexError as error:
        return Kind.UNKNOWN if "Unknown command" in str(error) else Kind.OTHER
    return Kind.SYMBOL if _ONE_TOKEN.fullmatch(markup) else Kind.OTHER


def refuse_definitions(tex: str) -> None:
    for match in _DEFINITION.finditer(tex):
        if not re.match("[A-Za-z]", tex[match.end() : match.end() + 1]):
            raise Unrenderable("defines a command")


def convert(tex: str, display: bool) -> str:
    refuse_definitions(tex)
    _refuse_deep_nesting(tex)
    try:
        return _CONVERTER.convert_with_local_state(tex, displaystyle=display)
    except LatexError as error:
        raise Unrenderable(str(error).partition(": ")[2]) from error


def _refuse_deep_nesting(tex: str) -> None:
    """Commands nest without braces too (`\\sqrt\\sqrt x`), so each counts until its group closes."""
    chain = 0
    outer: list[tuple[str, int]] = []
    for token in _STRUCTURE.findall(tex):
        if token in ("{", r"\left", r"\begin"):
            outer.append((token, chain))
            chain += 1
        elif outer and (outer[-1][0], token) in (("{", "}"), (r"\left", r"\right"), (r"\begin", r"\end")):
            chain = outer.pop()[1]
        elif token[0] != "\\" or (token != "\\\\" and kind_of(token[1:]) is not Kind.SYMBOL):
            chain += 1
        if len(outer) > MAX_DEPTH or chain > MAX_CHAIN:
            raise Unrenderable("nested too deeply")
