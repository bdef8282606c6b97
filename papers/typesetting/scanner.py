"""A position in the prose and the groups open there. The stack is its own, so nesting cannot overflow."""

import re
from dataclasses import dataclass

from .addresses import Address
from .maths import render
from .output import Output
from .separation import GAP, Maths, Verbatim, separate
from .source import MAX_DEPTH, escape, pair_braces
from .styles import Style
from .symbols import script

_LONGEST_ARGUMENT = 300


@dataclass
class _Group:
    style: Style
    end: int  # of its content
    resume: int  # after its closing mark
    first_text: int


class Scanner:
    def __init__(self, source: str, links: bool) -> None:
        self.text, self.insets = separate(source)
        self.links = links
        self.braces = pair_braces(self.text)
        self.position = 0
        self.groups: list[_Group] = []
        self.open_quotes: set[str] = set()
        self.out = Output()

    @property
    def limit(self) -> int:
        return self.groups[-1].end if self.groups else len(self.text)

    def open(self, style: Style, end: int, resume: int) -> bool:
        if len(self.groups) >= MAX_DEPTH:
            return False
        self.out.write(style.before)
        self.out.html.append(style.opening)
        self.groups.append(_Group(style, end, resume, len(self.out.text)))
        return True

    def open_argument(self, style: Style) -> None:
        """Style the braces that come next, if any do. Braces that never close run to the end."""
        opener = self.position + self.text.startswith(" {", self.position)
        if not self.text.startswith("{", opener, self.limit):
            return
        self.position = opener + 1
        end = min(self.braces.get(opener, self.limit), self.limit)
        if not self.open(style, end, min(end + 1, self.limit)):
            self.out.write("{")

    def close(self) -> None:
        group = self.groups.pop()
        self.position = group.resume
        if group.style.script:
            text = self.out.text
            text[group.first_text :] = [script(group.style.script, "".join(text[group.first_text :]))]
        self.out.html.append(group.style.closing)
        self.out.write(group.style.after)

    def arguments(self, count: int) -> list[str] | None:
        """Consume that many short arguments in braces, or none at all."""
        position = self.position
        found = []
        for _ in range(count):
            position += self.text.startswith(" {", position)
            end = self.braces.get(position, self.limit)
            if end >= self.limit or end - position > _LONGEST_ARGUMENT or GAP in self.text[position:end]:
                return None
            found.append(self.text[position + 1 : end].replace("\n", " "))
            position = end + 1
        self.position = position
        return found

    def skip(self, pattern: re.Pattern[str]) -> tuple[str | None, ...]:
        match = pattern.match(self.text, self.position, self.limit)
        self.position = match.end() if match else self.position
        return match.groups() if match else ()

    def skip_space(self) -> None:
        self.position += self.text.startswith(" ", self.position, self.limit)

    def break_line(self) -> None:
        if self.links:
            self.out.break_line()
        else:
            self.out.write(" ")

    def inset(self, position: int) -> None:
        match self.insets[position]:
            case Maths() as maths:
                self.formula(maths)
            case Verbatim(text):
                self.out.write_inside("<code>", text, "</code>")
            case Address(text) as address if self.may_link(address):
                self.out.write_inside(link(address).opening, text, "</a>")
            case Address(text) if any(group.style.is_link for group in self.groups):
                self.out.write(text)
            case Address(text):
                self.out.write_as_typed(text)

    def may_link(self, address: Address) -> bool:
        return self.links and address.is_web and not any(group.style.is_link for group in self.groups)

    def formula(self, maths: Maths) -> None:
        display = maths.display and self.links
        # A stop after a displayed formula would stand alone on the next line.
        stop = self.text[self.position : min(self.position + 1, self.limit)] if display else ""
        stop = stop if stop in (".", ",", ";") else ""
        if not maths.tex.strip():
            self.out.write(" ")
        elif formula := render(maths.tex, display, stop):
            self.out.write_formula(formula, display=display)
            self.position += len(stop)
        else:
            self.out.write_as_typed(maths.typed)


def link(address: Address) -> Style:
    return Style(f'<a href="{escape(address.text)}" rel="nofollow noopener">', "</a>", is_link=True)
