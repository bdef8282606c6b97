"""What each backslash command does in prose."""

import re

from . import styles
from .addresses import Address
from .maths import Kind, kind_of, render
from .quantities import QUANTITIES
from .scanner import Scanner, link
from .styles import Style
from .symbols import NO_BREAK_SPACE, read_letter, symbol, to_unicode

_OPTION = re.compile(r"\*?(?:\[([^\[\]\0]{0,200})\])?(?:\[([^\[\]\0]{0,200})\])?")
_LENGTH_OPTION = re.compile(r"\*?(?:\[-?[\d.]{1,6} ?[a-z]{2}\])?")
_CITATION = re.compile(r"(?:paren|text|auto|foot|online)?[cC]ite(?:p|t|alp|alt|author|year|num)?")
_CODE_POINT = re.compile("[0-9][0-9a-fA-F]{3}")  # as JSON escapes it
_MICRO_UNIT = re.compile(r" (?=(?:[msgAKVWT]|Jy|eV|Hz)\b)")


def command(scan: Scanner, name: str, start: int) -> None:
    if (letter := read_letter(scan.text, start)) and letter[1] <= scan.limit:
        scan.out.write(letter[0])
        scan.position = letter[1]
    elif name in styles.WRAPPERS:
        scan.open_argument(styles.WRAPPERS[name])
    elif name in styles.SWITCHES:
        scan.skip_space()
        # Outside any group, authors mean `\it{…}` to end with its braces.
        if scan.text.startswith("{", scan.position) and not scan.groups:
            scan.open_argument(styles.SWITCHES[name])
        else:
            scan.open(styles.SWITCHES[name], scan.limit, scan.limit)
    elif name in styles.SILENT:
        if scan.text[start - 1 : start] == "{":
            scan.skip_space()
    elif name in styles.LINE_BREAKS:
        scan.skip(_LENGTH_OPTION)
        scan.break_line()
    elif name in styles.WITH_A_SETTING:
        _setting(scan, name)
    elif name == "item":
        scan.break_line()
        scan.out.write(to_unicode(scan.skip(_OPTION)[0] or "•") + " ")
    elif name == "href" and isinstance(address := scan.insets.get(scan.position), Address):
        _labelled_link(scan, address)
    elif _CITATION.fullmatch(name):
        _citation(scan, start)
    elif name in QUANTITIES and (quantity := _quantity(scan, name)) is not None:
        scan.out.write(quantity)
    elif name == "u" and (code := _CODE_POINT.match(scan.text, scan.position, scan.limit)):
        scan.out.write(QUANTITIES["unicode"][1]("x" + code[0]))
        scan.position = code.end()
    elif (meaning := symbol(name)) is not None:
        scan.out.write(meaning)
        if name == "mu":
            scan.skip(_MICRO_UNIT)
    else:
        _other_command(scan, name, start)


def _quantity(scan: Scanner, name: str) -> str | None:
    count, spell = QUANTITIES[name]
    after_name = scan.position
    scan.skip(_OPTION)
    if arguments := scan.arguments(count):
        return spell(*arguments)
    scan.position = after_name
    return None


def _setting(scan: Scanner, name: str) -> None:
    scan.skip(_OPTION)
    scan.arguments(1)
    if name == "end":
        scan.break_line()
    elif name in ("hspace", "vspace", "begin"):
        scan.out.write(" ")
    elif name in ("textcolor", "colorbox", "hyperlink"):
        scan.open_argument(styles.PLAIN)


def _labelled_link(scan: Scanner, address: Address) -> None:
    label = scan.position + 1 + scan.text.startswith(" {", scan.position + 1)
    if scan.braces.get(label, 0) > label + 1:
        scan.position = label
        scan.open_argument(link(address) if scan.may_link(address) else styles.PLAIN)


def _citation(scan: Scanner, start: int) -> None:
    notes = [to_unicode(note).replace("~", NO_BREAK_SPACE) for note in scan.skip(_OPTION) if note is not None]
    keys = [key.strip() for key in (scan.arguments(1) or [""])[0].replace("\\_", "_").split(",")]
    lead = f"{notes.pop(0)} " if len(notes) == 2 else ""
    cited = (lead + ", ".join(filter(None, keys + notes))).strip()
    if not cited:
        scan.open_argument(Style(before="[", after="]"))
    else:
        scan.out.write(f" [{cited}]" if scan.text[start - 1 : start].isalnum() else f"[{cited}]")


def _other_command(scan: Scanner, name: str, start: int) -> None:
    """Maths typed without its dollar signs, or a macro that only the author's own file defines."""
    if name.isalpha() and kind_of(name) is not Kind.UNKNOWN and _bare_maths(scan, name, start):
        return
    if scan.braces.get(scan.position, 0) > scan.position + 1 and name.isalpha():
        if scan.text.startswith("{", scan.braces[scan.position] + 1):
            scan.open_argument(Style(after=" "))
        else:
            scan.open_argument(styles.PLAIN)
    elif (
        name.isalpha() and not scan.text[start - 1 : start].isalnum() and scan.text[start - 1 : start] != ":"
    ):
        scan.out.write(name)
    else:
        # Perhaps a path or a set difference. What follows the backslash is scanned afresh.
        scan.out.write("\\")
        scan.position = start + 1


def _bare_maths(scan: Scanner, name: str, start: int) -> bool:
    if kind_of(name) is Kind.SYMBOL and (formula := render("\\" + name)):
        scan.out.write(formula.text)
        return True
    after_name = scan.position
    for _ in range(3):
        following = scan.text[scan.position : min(scan.position + 1, scan.limit)]
        if following == "{":
            scan.arguments(1)
        elif "Α" <= following <= "ω":  # arXiv turns `\sqrt\gamma` into `\sqrtγ`
            scan.position += 1
    if scan.position > after_name and (formula := render(scan.text[start : scan.position])):
        scan.out.write_formula(formula, display=False)
        return True
    scan.position = after_name
    return False
