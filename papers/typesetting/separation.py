"""Takes formulas, addresses and verbatim text out of a source, so that no prose rule touches them."""

import re
from dataclasses import dataclass
from functools import cached_property

from .addresses import MARK, Address, find_address, read_address
from .source import pair_braces

# Stands in the prose for what was taken out. Sources are cleared of control characters beforehand.
GAP = "\0"


@dataclass(frozen=True)
class Maths:
    tex: str
    typed: str
    display: bool = False


@dataclass(frozen=True)
class Verbatim:
    text: str


Inset = Maths | Address | Verbatim

_START = re.compile(rf"\$|\\(?:[A-Za-z]+|.)|{MARK}", re.DOTALL)
_ENVIRONMENT = re.compile(
    r" ?\{((?:equation|eqnarray|align|alignat|flalign|gather|multline|displaymath|math|aligned|gathered"
    r"|split|cases|array|[pbvBV]?matrix)\*?)\}"
)
_ADDRESS_ARGUMENT = re.compile(r" ?\{((?:[^{}\n]|\{\\?_?\}){1,2000})\}")
_VERBATIM = re.compile(r"\*?([^A-Za-z\s*{])(.{1,200}?)\1")
_DOLLAR_OR_TEXT = re.compile(r"\$|\\(?:text[a-z]*|[mh]box|emph) ?\{|\\.", re.DOTALL)
_LONGEST_TEXT_IN_MATHS = 300
_ONLY_A_LINK = re.compile(r" ?(?:\\text[a-z]*\{)?(?:\\href|\\url|https?://)")

_NOT_PROSE = re.compile(r"\\[A-Za-z]+|\{[^{}]*\}")
_WORD = re.compile(r"(?<![^\s(])[A-Za-z][a-z]+(?![^\s.,;:)])")
_AMOUNT = re.compile(r"\d[\d,.]*[kKMB]?(?![\d^_\\])")


def separate(source: str) -> tuple[str, dict[int, Inset]]:
    """The prose with a GAP for each inset, and the insets by their position in it."""
    return _Separator(source).run()


def _is_currency(source: str, opener: int, closer: int) -> bool:
    """Whether the first dollar sign is money or a slip, so that the text up to the next is prose."""
    between = source[opener + 1 : closer]
    before, after = source[opener - 1 : opener], source[closer + 1 : closer + 2]
    has_tex = any(mark in between for mark in "\\^_=")
    is_amount = bool(_AMOUNT.match(between))
    if is_amount and after.isdigit() and not has_tex and between[-1] in " -–—/(~,S":
        return True
    if " " not in between:
        return False
    words = len(_WORD.findall(_NOT_PROSE.sub("§", between)))
    next_opens = between[-1] in " (~" and after not in ("", " ", ".", ",", ";", ")")
    if is_amount:
        return (words >= 1 and next_opens) or words >= (5 if has_tex else 3)
    first_closes = between[0] in " .,;:)/" and before.strip() != ""
    if first_closes and (next_opens or (before.isdigit() and between[-1].isdigit() and not has_tex)):
        return words >= 1
    return (next_opens or first_closes) and words >= (5 if has_tex else 2)


class _Separator:
    def __init__(self, source: str) -> None:
        self.source = source
        self.prose: list[str] = []
        self.length = 0
        self.insets: dict[int, Inset] = {}
        self.copied = 0
        # Searching again for a closer that is not there would take quadratic time.
        self.missing: set[str] = set()
        self.idle_dollar = -1

    @cached_property
    def braces(self) -> dict[int, int]:
        return pair_braces(self.source)

    def run(self) -> tuple[str, dict[int, Inset]]:
        position = 0
        while match := _START.search(self.source, position):
            if match[0] == "$":
                self.dollar(match.start())
            elif match[0][0] == "\\":
                self.command(match[0][1:], match.start(), match.end())
            elif span := find_address(self.source, match, position):
                self.cut(*span, read_address(self.source[span[0] : span[1]]))
            position = max(match.end(), self.copied)
        return "".join(self.prose) + self.source[self.copied :], self.insets

    def cut(self, start: int, end: int, inset: Inset | None) -> None:
        self.prose.append(self.source[self.copied : start])
        self.length += start - self.copied
        self.copied = end
        if inset:
            self.insets[self.length] = inset
            self.prose.append(GAP)
            self.length += 1

    def cut_maths(self, start: int, inner: int, closer: str, *, display: bool, whole: bool = False) -> bool:
        end = -1 if closer in self.missing else self.source.find(closer, inner)
        if end < 0:
            self.missing.add(closer)
            return False
        typed = self.source[start : end + len(closer)]
        self.cut(start, end + len(closer), Maths(typed if whole else self.source[inner:end], typed, display))
        return True

    def command(self, name: str, start: int, end: int) -> None:
        if name in ("(", "["):
            self.cut_maths(start, end, r"\)" if name == "(" else r"\]", display=name == "[")
        elif name == "begin" and (match := _ENVIRONMENT.match(self.source, end)):
            self.cut_maths(start, end, rf"\end{{{match[1]}}}", display=match[1] != "math", whole=True)
        elif name in ("url", "href", "nolinkurl") and (match := _ADDRESS_ARGUMENT.match(self.source, end)):
            # `\href` itself stays, because its label is prose.
            self.cut(end if name == "href" else start, match.end(), read_address(match[1]))
        elif name == "verb" and (match := _VERBATIM.match(self.source, end)):
            self.cut(start, match.end(), Verbatim(match[2]))

    def dollar(self, start: int) -> None:
        source = self.source
        if start == self.idle_dollar:
            self.cut(start, start + 1, None)
        elif source.startswith("$$", start):
            # Three or more together rate a price, as in "$$$".
            if "$" not in (source[start + 2 : start + 3], source[max(self.copied, start - 1) : start]):
                self.cut_maths(start, start + 2, "$$", display=True)
        elif (end := self.closing_dollar(start + 1)) and not _is_currency(source, start, end):
            if _ONLY_A_LINK.match(source, start + 1):
                self.cut(start, start + 1, None)
                self.idle_dollar = end
            else:
                self.cut(start, end + 1, Maths(source[start + 1 : end], source[start : end + 1]))

    def closing_dollar(self, position: int) -> int | None:
        """The next dollar sign that is neither escaped nor inside a `\\text{…}`."""
        while match := _DOLLAR_OR_TEXT.search(self.source, position):
            position = match.end()
            if match[0] == "$":
                return match.start()
            if len(match[0]) > 2 and self.braces.get(position - 1, 0) - position < _LONGEST_TEXT_IN_MATHS:
                position = self.braces.get(position - 1, position)
        return None
