"""The scanner for titles and abstracts. It keeps its own stack, so no nesting can overflow Python's."""

import re
from dataclasses import dataclass

from . import styles
from .addresses import Address
from .guesses import is_set, is_tie
from .maths import Kind, kind_of, render
from .output import Output, Typeset
from .quantities import QUANTITIES
from .separation import GAP, Maths, Verbatim, separate
from .source import MAX_DEPTH, decode_entities, escape, pair_braces, printable
from .styles import Style
from .symbols import NO_BREAK_SPACE, read_letter, script, symbol, to_unicode

_MARKUP = re.compile(r"""\0|\n|\{|~|``?|''?|"|---?|\^\{|_\{|\*\*|\\(?:[A-Za-z]+|.)""")
_ANY_MARKUP = re.compile(r"[\0\n{~`\\]")
# arXiv indents the first line of a paragraph. Its other line breaks only wrap the text.
_PARAGRAPH = re.compile(r"(?<=[.?!:])[ \r]{0,3}\n(?:\r?\n|  )\s*(?=[A-Z(\d\\*•-])")
_OPTION = re.compile(r"\*?(?:\[([^\[\]\0]{0,200})\])?(?:\[([^\[\]\0]{0,200})\])?")
_LENGTH_OPTION = re.compile(r"\*?(?:\[-?[\d.]{1,6} ?[a-z]{2}\])?")
_CITATION = re.compile(r"(?:paren|text|auto|foot|online)?[cC]ite(?:p|t|alp|alt|author|year|num)?")
_BACKTICKED = re.compile(r"([^`'\s][^`']{0,80})`(?![`\w])")
_STARRED = re.compile(r"(?<![\w*]\*\*)(\w[^*]{0,200})(?<! )\*\*")
_MICRO_UNIT = re.compile(r" (?=(?:[msgAKVWT]|Jy|eV|Hz)\b)")
_LONGEST_ARGUMENT = 300


def typeset(source: str, *, links: bool = True) -> Typeset:
    """Typeset an abstract, or with `links=False` a title, which also gets no line breaks of its own."""
    source = printable(decode_entities(source) if "&" in source else source)
    if not source.isprintable() or "  " in source:
        paragraphs = _PARAGRAPH.split(source) if links else [source]
        source = "\n".join(" ".join(paragraph.split()) for paragraph in paragraphs)
    return _Scanner(source, links).run()


@dataclass
class _Group:
    style: Style
    end: int  # of its content
    resume: int  # after its closing mark
    first_text: int


class _Scanner:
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

    def run(self) -> Typeset:
        text = self.text
        if not (_ANY_MARKUP.search(text) or "--" in text or "''" in text or "**" in text):
            text = text.strip(" ")
            return Typeset(escape(text), text, False)
        while True:
            limit = self.limit
            if match := _MARKUP.search(text, self.position, limit):
                self.out.write(text[self.position : match.start()])
                self.position = match.end()
                self.markup(match[0], match.start())
                continue
            self.out.write(text[self.position : limit])
            if not self.groups:
                return self.out.finish()
            self.close()

    def markup(self, mark: str, start: int) -> None:
        if mark == GAP:
            self.inset(start)
        elif mark[0] == "\\":
            self.command(mark[1:], start)
        elif mark == "\n":
            self.out.break_line()
        elif mark == "{" and start in self.braces:
            self.position = start
            self.open_argument(styles.SET if is_set(self.text, start, self.braces[start]) else styles.PLAIN)
        elif mark[-1] == "{" and start + 1 in self.braces and mark != "{":
            self.position = start + 1
            self.open_argument(styles.SCRIPTS[mark[0]])
        elif any(group.style.literal for group in self.groups):
            self.out.write(mark)
        elif not self.open_markdown(mark):
            self.out.write(self.punctuation(mark, start))

    def punctuation(self, mark: str, start: int) -> str:
        before, after = self.text[start - 1 : start], self.text[self.position : self.position + 1]
        if mark == "~":
            return NO_BREAK_SPACE if is_tie(self.text, start) else mark
        if mark[0] == "-":
            return "–" if mark == "--" else "—"
        if mark == "``" or (mark == "`" and not before.isalnum()):
            self.open_quotes.add(mark)
            return "“" if mark == "``" else "‘"
        if mark in ("''", '"') and "``" in self.open_quotes:
            self.open_quotes.remove("``")
            return "”"
        if mark == "'" and "`" in self.open_quotes and not after.isalnum():
            self.open_quotes.remove("`")
            return "’"
        if mark == "''" and before in " ([":
            self.open_quotes.add("``")
            return "“"
        return "″" if mark == "''" and before.isdigit() else mark

    def open_markdown(self, mark: str) -> bool:
        """Authors also type Markdown's `**bold**` and backticked code."""
        if mark not in ("`", "**"):
            return False
        pattern, style = (_BACKTICKED, styles.CODE) if mark == "`" else (_STARRED, styles.BOLD)
        match = pattern.match(self.text, self.position, self.limit)
        return match is not None and self.open(style, match.end(1), match.end())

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
                self.out.write_inside(_link(address).opening, text, "</a>")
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

    def command(self, name: str, start: int) -> None:
        if (letter := read_letter(self.text, start)) and letter[1] <= self.limit:
            self.out.write(letter[0])
            self.position = letter[1]
        elif name in styles.WRAPPERS:
            self.open_argument(styles.WRAPPERS[name])
        elif name in styles.SWITCHES:
            self.skip_space()
            # Outside any group, authors mean `\it{…}` to end with its braces.
            if self.text.startswith("{", self.position) and not self.groups:
                self.open_argument(styles.SWITCHES[name])
            else:
                self.open(styles.SWITCHES[name], self.limit, self.limit)
        elif name in styles.SILENT:
            if self.text[start - 1 : start] == "{":
                self.skip_space()
        elif name in styles.LINE_BREAKS:
            self.skip(_LENGTH_OPTION)
            self.break_line()
        elif name in styles.WITH_A_SETTING:
            self.setting(name)
        elif name == "item":
            self.break_line()
            self.out.write(to_unicode(self.skip(_OPTION)[0] or "•") + " ")
        elif name == "href" and isinstance(address := self.insets.get(self.position), Address):
            self.labelled_link(address)
        elif _CITATION.fullmatch(name):
            self.citation(start)
        elif name in QUANTITIES and (arguments := self.arguments(QUANTITIES[name][0])):
            self.out.write(QUANTITIES[name][1](*arguments))
        elif (meaning := symbol(name)) is not None:
            self.out.write(meaning)
            if name == "mu":
                self.skip(_MICRO_UNIT)
        else:
            self.other_command(name, start)

    def setting(self, name: str) -> None:
        self.skip(_OPTION)
        self.arguments(1)
        if name == "end":
            self.break_line()
        elif name in ("hspace", "vspace", "begin"):
            self.out.write(" ")
        elif name in ("textcolor", "colorbox", "hyperlink"):
            self.open_argument(styles.PLAIN)

    def labelled_link(self, address: Address) -> None:
        label = self.position + 1 + self.text.startswith(" {", self.position + 1)
        if self.braces.get(label, 0) > label + 1:
            self.position = label
            self.open_argument(_link(address) if self.may_link(address) else styles.PLAIN)

    def citation(self, start: int) -> None:
        notes = [
            to_unicode(note).replace("~", NO_BREAK_SPACE) for note in self.skip(_OPTION) if note is not None
        ]
        keys = [key.strip() for key in (self.arguments(1) or [""])[0].replace("\\_", "_").split(",")]
        lead = f"{notes.pop(0)} " if len(notes) == 2 else ""
        cited = (lead + ", ".join(filter(None, keys + notes))).strip()
        if not cited:
            self.open_argument(Style(before="[", after="]"))
        else:
            self.out.write(f" [{cited}]" if self.text[start - 1 : start].isalnum() else f"[{cited}]")

    def other_command(self, name: str, start: int) -> None:
        """Maths typed without its dollar signs, or a macro that only the author's own file defines."""
        if name.isalpha() and kind_of(name) is not Kind.UNKNOWN and self.bare_maths(name, start):
            return
        if self.braces.get(self.position, 0) > self.position + 1 and name.isalpha():
            if self.text.startswith("{", self.braces[self.position] + 1):
                self.open_argument(Style(after=" "))
            else:
                self.open_argument(styles.PLAIN)
        elif (
            name.isalpha()
            and not self.text[start - 1 : start].isalnum()
            and self.text[start - 1 : start] != ":"
        ):
            self.out.write(name)
        else:
            # Perhaps a path or a set difference. What follows the backslash is scanned afresh.
            self.out.write("\\")
            self.position = start + 1

    def bare_maths(self, name: str, start: int) -> bool:
        if kind_of(name) is Kind.SYMBOL and (formula := render("\\" + name)):
            self.out.write(formula.text)
            return True
        after_name = self.position
        while self.position - after_name < _LONGEST_ARGUMENT and self.text.startswith("{", self.position):
            if not self.arguments(1):
                break
        if self.position > after_name and (formula := render(self.text[start : self.position])):
            self.out.write_formula(formula, display=False)
            return True
        self.position = after_name
        return False


def _link(address: Address) -> Style:
    return Style(f'<a href="{escape(address.text)}" rel="nofollow noopener">', "</a>", is_link=True)
