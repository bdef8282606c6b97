"""Typesets a title or an abstract."""

import re

from . import styles
from .commands import command
from .guesses import is_set, is_tie
from .output import Typeset
from .scanner import Scanner
from .separation import GAP
from .source import decode_entities, escape, printable
from .symbols import NO_BREAK_SPACE

_MARKUP = re.compile(r"""\0|\n|\{|~|``?|''?|"|---?|\^\{|_\{|\*\*|\\(?:[A-Za-z]+|.)""")
_ANY_MARKUP = [*"\0\n{~`\\", "--", "''", "**"]
# arXiv indents the first line of a paragraph. Its other line breaks only wrap the text.
_PARAGRAPH = re.compile(r"(?<=[.?!:;])[ \r]{0,3}\n(?:\r?\n|  )\s*+(?=[A-Z(\d\\$*•-])")
_BACKTICKED = re.compile(r"([^`'\s][^`']{0,80})`(?![`\w])")
_STARRED = re.compile(r"(?<![\w*]\*\*)(\w[^*]{0,200})(?<! )\*\*")


def typeset(source: str, *, links: bool = True) -> Typeset:
    """Typeset an abstract, or with `links=False` a title, which also gets no line breaks of its own."""
    source = decode_entities(source) if "&" in source else source
    if not source.isprintable() or "  " in source:
        source = printable(source)
        paragraphs = _PARAGRAPH.split(source) if links else [source]
        source = "\n".join(" ".join(paragraph.split()) for paragraph in paragraphs)
    return _run(Scanner(source, links))


def _run(scan: Scanner) -> Typeset:
    text = scan.text
    if not any(mark in text for mark in _ANY_MARKUP):
        text = text.strip(" ")
        return Typeset(escape(text), text, False)
    while True:
        limit = scan.limit
        if match := _MARKUP.search(text, scan.position, limit):
            scan.out.write(text[scan.position : match.start()])
            scan.position = match.end()
            _markup(scan, match[0], match.start())
            continue
        scan.out.write(text[scan.position : limit])
        if not scan.groups:
            return scan.out.finish()
        scan.close()


def _markup(scan: Scanner, mark: str, start: int) -> None:
    if mark == GAP:
        scan.inset(start)
    elif mark[0] == "\\":
        command(scan, mark[1:], start)
    elif mark == "\n":
        scan.out.break_line()
    elif mark == "{" and start in scan.braces:
        scan.position = start
        scan.open_argument(styles.SET if is_set(scan.text, start, scan.braces[start]) else styles.PLAIN)
    elif mark[-1] == "{" and start + 1 in scan.braces and mark != "{":
        scan.position = start + 1
        scan.open_argument(styles.SCRIPTS[mark[0]])
        if scan.text.startswith("-", scan.position):
            scan.out.write("−")
            scan.position += 1
    elif any(group.style.literal for group in scan.groups):
        scan.out.write(mark)
    elif not _open_markdown(scan, mark):
        scan.out.write(_punctuation(scan, mark, start))


def _punctuation(scan: Scanner, mark: str, start: int) -> str:
    before, after = scan.text[start - 1 : start], scan.text[scan.position : scan.position + 1]
    if mark == "~":
        return NO_BREAK_SPACE if is_tie(scan.text, start) else mark
    if mark[0] == "-":
        return "–" if mark == "--" else "—"
    if mark == "``" or (mark == "`" and not before.isalnum()):
        scan.open_quotes.add(mark)
        return "“" if mark == "``" else "‘"
    if mark in ("''", '"') and "``" in scan.open_quotes:
        scan.open_quotes.remove("``")
        return "”"
    if mark == "'" and "`" in scan.open_quotes and not after.isalnum():
        scan.open_quotes.remove("`")
        return "’"
    if mark == "''" and before in " ([":
        scan.open_quotes.add("``")
        return "“"
    return "″" if mark == "''" and before.isdigit() else mark


def _open_markdown(scan: Scanner, mark: str) -> bool:
    """Authors also type Markdown's `**bold**` and backticked code."""
    if mark not in ("`", "**"):
        return False
    pattern, style = (_BACKTICKED, styles.CODE) if mark == "`" else (_STARRED, styles.BOLD)
    match = pattern.match(scan.text, scan.position, scan.limit)
    return match is not None and scan.open(style, match.end(1), match.end())
