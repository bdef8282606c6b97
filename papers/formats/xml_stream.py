"""XML as a stream of small elements, so that only one item is in memory at a time.

Names lose their prefix and letter case: `arxiv:DOI` is `doi`. In arXiv's formats no two that matter collide.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple, NoReturn
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from papers.formats import limits
from papers.formats.errors import CutOff, PastLimit, UnreadableFile

# Below the root, these only hold parts and are not parts themselves.
_CONTAINERS = frozenset({"channel", "listrecords", "getrecord", "listidentifiers", "listsets"})
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_REFERENCE = re.compile(r"&#(?:x([0-9a-fA-F]{1,8})|([0-9]{1,8}));")
_LONGEST_REFERENCE = 12


class Part(NamedTuple):
    element: Element
    line: int

    @property
    def text(self) -> str:
        return text_of(self.element)

    def place(self, number: int) -> str:
        return f"item {number}, line {self.line}"


def text_of(element: Element) -> str:
    return "".join(element.itertext()).strip()


def child_text(element: Element, *names: str) -> str | None:
    """The text of the first of these children that is there."""
    for name in names:
        if (child := element.find(name)) is not None:
            return text_of(child)
    return None


def parts(chunks: Iterator[str]) -> Iterator[Part]:
    """First the root, without its content; then each child of the root or of a container, whole."""
    splitter = _Splitter()
    for chunk in _without_forbidden_characters(chunks):
        yield from splitter.feed(chunk)
    yield from splitter.feed("", is_final=True)


def _without_forbidden_characters(chunks: Iterator[str]) -> Iterator[str]:
    """arXiv passes on its authors' control characters, raw or as references, though XML allows neither."""
    held = ""
    for chunk in chunks:
        text, held = held + chunk, ""
        if (start := text.rfind("&", -_LONGEST_REFERENCE)) >= 0 and ";" not in text[start:]:
            text, held = text[:start], text[start:]
        yield _FORBIDDEN.sub(_blank, _REFERENCE.sub(_allowed_reference, text))
    yield _FORBIDDEN.sub(_blank, held)


def _blank(character: re.Match[str]) -> str:
    return " " if character[0].isspace() else ""


def _allowed_reference(reference: re.Match[str]) -> str:
    code = int(reference[1], 16) if reference[1] else int(reference[2])
    if 0xD800 <= code <= 0xDFFF or code > 0x10FFFF:
        return "\ufffd"
    return chr(code) if _FORBIDDEN.match(chr(code)) else reference[0]


class _Splitter:
    def __init__(self) -> None:
        self.parser = expat.ParserCreate("utf-8")
        self.parser.buffer_text = True
        self.parser.StartElementHandler = self.start
        self.parser.EndElementHandler = self.end
        self.parser.CharacterDataHandler = self.data
        self.parser.StartDoctypeDeclHandler = self.refuse_doctype
        self.ready: list[Part] = []
        self.builder: TreeBuilder | None = None  # of the part being read
        self.depth = self.part_depth = self.part_line = self.part_size = 0
        self.has_begun = False
        self.blank_lines = 0  # before the declaration, where XML allows none

    @property
    def line(self) -> int:
        return self.parser.CurrentLineNumber + self.blank_lines

    def feed(self, text: str, *, is_final: bool = False) -> Iterator[Part]:
        if not self.has_begun:
            self.blank_lines += text.removesuffix(text.lstrip()).count("\n")
            text = text.lstrip()
            self.has_begun = bool(text)
        self.part_size += len(text)
        try:
            self.parser.Parse(text, is_final)
            if self.part_size > limits.RECORD:
                raise PastLimit(f"an item near line {self.line} has over {limits.RECORD:,} characters")
        except expat.ExpatError as error:
            yield from self.ready
            raise self.explain(error, is_final) from None
        except UnreadableFile:
            yield from self.ready
            raise
        yield from self.ready
        self.ready.clear()

    def explain(self, error: expat.ExpatError, is_final: bool) -> UnreadableFile:
        if is_final:
            return CutOff(f"its XML stops midway, at line {self.line}")
        problem = expat.ErrorString(error.code)
        if problem == expat.errors.XML_ERROR_JUNK_AFTER_DOC_ELEMENT:
            problem = "more follows the end of the document; give each page as a file of its own"
        return UnreadableFile(f"The XML is broken at line {self.line}, column {error.offset + 1}: {problem}.")

    def start(self, name: str, attributes: dict[str, str]) -> None:
        tag = _plain(name)
        self.depth += 1
        if self.depth > limits.NESTING:
            raise PastLimit(f"its XML is nested over {limits.NESTING} levels deep at line {self.line}")
        if self.depth == 1:
            self.ready.append(Part(Element(tag), self.line))
        elif self.builder is None and tag not in _CONTAINERS:
            self.builder, self.part_depth, self.part_line = TreeBuilder(), self.depth, self.line
        if self.builder is not None:
            self.builder.start(tag, attributes)

    def data(self, text: str) -> None:
        if self.builder is not None:
            self.builder.data(text)

    def end(self, name: str) -> None:
        if self.builder is not None:
            element = self.builder.end(_plain(name))
            if self.depth == self.part_depth:
                self.ready.append(Part(element, self.part_line))
                self.builder, self.part_size = None, 0
        self.depth -= 1

    def refuse_doctype(self, *declaration: object) -> NoReturn:
        raise UnreadableFile("The XML has a DOCTYPE. arXiv sends none, and entities are never expanded.")


def _plain(name: str) -> str:
    return name.rpartition(":")[2].lower()
