"""Collects the HTML and the plain text of one title or abstract side by side."""

import re
from dataclasses import dataclass

from .maths import Formula
from .source import escape

# Until the end, these stand in the HTML for an inline formula, a displayed one and a line break.
_INLINE, _DISPLAY, _BREAK = "\0", "\1", "\2"
_SPACES = re.compile("  +")
_BREAKS = re.compile(" ?\2[ \2]*")
_AROUND_DISPLAY = re.compile("[ \2]?\1[ \2]?")
_FORMULA = re.compile("[\0\1]")

# Browsers may break a line on either side of a formula, so what touches it is bound to it.
_TOUCHING = re.compile("(?<![^ >\1\2/–—-])[^ <>\0\1\2/–—-]*+\0[^ <>\1\2/–—-]*+[/–—-]?")
_PUNCTUATED = re.compile(r"[(\[“]?\0[.,;:!?)\]”-]{0,3}")
_WIDEST_BOUND = 20


@dataclass(frozen=True)
class Typeset:
    html: str
    text: str
    has_math: bool


class Output:
    def __init__(self) -> None:
        self.html: list[str] = []
        self.text: list[str] = []
        self.formulas: list[str] = []
        self.inline_widths: list[float] = []

    def write(self, text: str) -> None:
        if text:
            self.html.append(escape(text))
            self.text.append(text)

    def write_inside(self, opening: str, text: str, closing: str) -> None:
        self.html.append(opening + escape(text) + closing)
        self.text.append(text)

    def write_as_typed(self, text: str) -> None:
        self.write_inside('<code class="tex">', " ".join(text.split()), "</code>")

    def write_formula(self, formula: Formula, *, display: bool) -> None:
        self.formulas.append(formula.html)
        if not display:
            self.inline_widths.append(formula.width)
        self.html.append(_DISPLAY if display else _INLINE)
        self.text.append(f" {formula.text} " if display else formula.text)

    def break_line(self) -> None:
        self.html.append(_BREAK)
        self.text.append(" ")

    def finish(self) -> Typeset:
        html = _single_spaced("".join(self.html))
        if _BREAK in html:
            html = _BREAKS.sub(_BREAK, html).strip(_BREAK)
        if _DISPLAY in html:
            html = _AROUND_DISPLAY.sub(f" {_DISPLAY} ", html).strip(" ")
        if self.formulas:
            html = self._with_formulas(html)
        text = "".join(self.text).replace("\xa0", " ").replace("\u202f", " ")
        return Typeset(html.replace(_BREAK, " <br/>"), _single_spaced(text), bool(self.formulas))

    def _with_formulas(self, html: str) -> str:
        widths = iter(self.inline_widths)

        def bind(run: re.Match[str]) -> str:
            width = len(run[0]) + sum(next(widths) for _ in range(run[0].count(_INLINE)))
            if width <= _WIDEST_BOUND:
                return _bound(run[0])
            return _PUNCTUATED.sub(lambda part: _bound(part[0]), run[0])

        words = [_TOUCHING.sub(bind, word) if _INLINE in word else word for word in html.split(" ")]
        formulas = iter(self.formulas)
        return _FORMULA.sub(lambda _: next(formulas), " ".join(words))


def _bound(html: str) -> str:
    return html if len(html) == 1 else f'<span class="tex-bound">{html}</span>'


def _single_spaced(text: str) -> str:
    return (_SPACES.sub(" ", text) if "  " in text else text).strip(" ")
