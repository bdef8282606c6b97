"""Reads a formula token by token."""

import re
from collections.abc import Iterator

from ..source import MAX_DEPTH
from .converter import Unrenderable

_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|.", re.DOTALL)


class Reader:
    def __init__(self, tex: str) -> None:
        self.tex = tex
        self.position = 0
        self.depth = 0

    def take(self) -> str:
        match = _TOKEN.match(self.tex, self.position)
        if not match:
            return ""
        self.position = match.end()
        return match[0]

    def take_if(self, character: str) -> bool:
        position = self.position + self.tex.startswith(" ", self.position)
        found = self.tex.startswith(character, position)
        self.position = position + 1 if found else self.position
        return found

    def raw_argument(self) -> str:
        if not self.take_if("{"):
            self.skip_space()
            return self.take()
        start, depth = self.position, 1
        while depth:
            token = self.take()
            if not token:
                raise Unrenderable("a brace is never closed")
            depth += (token == "{") - (token == "}")
        return self.tex[start : self.position - 1]

    def tokens(self, until: str) -> Iterator[str]:
        """The tokens of one group, which also counts how deep the groups are."""
        self.depth += 1
        if self.depth > MAX_DEPTH + 1:
            raise Unrenderable("nested too deeply")
        while (token := self.take()) != until:
            if not token:
                raise Unrenderable("a brace is never closed")
            yield token
        self.depth -= 1

    def skip_space(self) -> None:
        self.position += self.tex.startswith(" ", self.position)
