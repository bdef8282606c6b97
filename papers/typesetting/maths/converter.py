"""The only way into math-core, which can exhaust the memory or the stack of the whole process."""

import re
from enum import Enum, auto
from functools import lru_cache

from math_core import LatexError, LatexToMathML

from ..source import MAX_DEPTH
from .macros import WITH_ARGUMENTS

MAX_LENGTH = 2000
MAX_CHAIN = 60
MAX_PAIRED_BRACKETS = 6

_CONVERTER = LatexToMathML(macros=WITH_ARGUMENTS, allow_unreliable_rendering=True, fancy_error=False)
_DEFINITION = re.compile(
    r"\\(?:[gex]?def|(?:future)?let|csname|(?:re)?new[a-z]{4,}(?<!line)|provide\w+|Declare\w+)"
)
_STRUCTURE = re.compile(r"\\[A-Za-z]+|\\.|[{})\]!·\u2000-\U0001ffff]|[\^_](?! ?[{A-Za-z0-9])", re.DOTALL)
_DELIMITER = r"(?![A-Za-z]) *(?:\\[A-Za-z]+|\\?.)"
_MAYBE_OPENER = re.compile(
    rf"(?P<taken>\\(?:left|right|middle|[bB]igg?[rm]?){_DELIMITER}|\\(?:sqrt|x[a-z]+arrow) *\[)"
    rf"|(?P<token>\\[bB]igg?l{_DELIMITER}|\\[A-Za-z]+|\\.|[(\[]|[^\x00-\u2000])(?P<sign> *[-+])?"
)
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
    if len(tex) > MAX_DEPTH:
        _refuse_deep_nesting(tex)
    try:
        return _CONVERTER.convert_with_local_state(_limit_pairing(tex), displaystyle=display)
    except LatexError as error:
        raise Unrenderable(str(error).partition(": ")[2]) from error


@lru_cache(maxsize=4096)
def _is_opener(token: str) -> bool:
    """math-core groups an opening bracket, up to its partner, as a function's argument."""
    if token.lower().startswith((r"\bigl", r"\biggl")):
        return True
    if token[0] == "\\" and kind_of(token[1:]) is not Kind.SYMBOL:
        return False
    try:
        markup = _CONVERTER.convert_with_local_state(rf"\sin {token} x)", displaystyle=False)
    except LatexError:
        return False
    return markup.endswith(")</mo></mrow></mrow></math>")


def _limit_pairing(tex: str) -> str:
    """Each opening bracket without a partner doubles math-core's time: forty would take hours.

    As `{({}}` a bracket looks the same but seeks no partner. A sign after it must then be kept unary.
    """
    openers = 0

    def enclose(match: re.Match[str]) -> str:
        nonlocal openers
        if match["taken"] or not _is_opener(match["token"]):
            return match[0]
        openers += 1
        if openers <= MAX_PAIRED_BRACKETS:
            return match[0]
        # The outer braces are for a macro such as `\ket`, which would strip one pair.
        return "{{" + match["token"] + "{}}}" + ("{" + match["sign"] + "}" if match["sign"] else "")

    return _MAYBE_OPENER.sub(enclose, tex) if len(tex) > MAX_PAIRED_BRACKETS else tex


def _refuse_deep_nesting(tex: str) -> None:
    """Commands nest without braces too (`\\sqrt\\sqrt x`), so each counts until its group closes.

    Symbols such as `)`, `!` and `\\sum` also nest what is around them, at less cost to the stack.
    """
    chain = longest_chain = symbols = 0
    outer: list[tuple[str, int]] = []
    for token in _STRUCTURE.findall(tex):
        if token in ("{", r"\left", r"\begin"):
            outer.append((token, chain))
            chain += 1
        elif outer and (outer[-1][0], token) in (("{", "}"), (r"\left", r"\right"), (r"\begin", r"\end")):
            chain = outer.pop()[1]
        elif token in "^_√" or (
            token[0] == "\\" and token[1] != "\\" and kind_of(token[1:]) is not Kind.SYMBOL
        ):
            chain += 1
        else:
            symbols += 1
        longest_chain = max(longest_chain, chain)
        if len(outer) > MAX_DEPTH or longest_chain + symbols // 4 > MAX_CHAIN:
            raise Unrenderable("nested too deeply")
