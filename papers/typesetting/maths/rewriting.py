"""Rewrites a formula as authors type it into one that math-core accepts."""

import re
import unicodedata

from ..quantities import QUANTITIES
from ..symbols import read_letter, symbol
from . import macros
from .converter import MAX_LENGTH, Kind, Unrenderable, kind_of, refuse_definitions
from .reader import Reader

# math-core does not escape an operator's name, so these stand in for `<`, `>` and `&` until it is parsed.
STAND_INS = {"<": "\ue000", ">": "\ue001", "&": "\ue002"}

_NOTHING_TO_DO = re.compile(r"[A-Za-z0-9+\-=()\[\]|/.<>*!^_]*")
_REPAIRS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"(\\(?:left|right|[bB]igg?[lr]?)) ?<", r"\1\\langle "),
        (r"(\\(?:left|right|[bB]igg?[lr]?)) ?>", r"\1\\rangle "),
        (r"\\\\\*?\[-?[\d.]+ ?[a-z]{2}\]", r"\\\\"),
        (r"& ?(=|<|>|\\[a-z]+) ?&", r"&\1 "),  # eqnarray's three columns, as two
        (r"\\hspace\*", r"\\hspace"),
        (r"\\tag\*? ?\{([^{}]*)\}", r"\\qquad\\text{(\1)}"),
    ]
]
_MAY_NEED_REPAIR = re.compile(r"[<>&]|\\(?:\\|hspace|tag)")
_THOUSANDS = re.compile(r"(?<![\d.,(\[])(?<!\\\{)\d{1,3}(?:,\d{3})+(?![\d)\]]|,\d)")
# TeX would run the words of `$in situ$` together.
_BETWEEN_WORDS = re.compile(
    r"(?<![\\A-Za-z])([A-Za-z][a-z]{2,}|in|of|is|to|if|on|et) (?=[A-Za-z][a-z]{2}|of |is |in )"
)
_FONT_SWITCH = re.compile(r" ?\\(rm|bf|it|sf|tt|cal)(?![A-Za-z])(?: ([A-Za-z0-9]+))?")
_ARGUMENT = re.compile(r" ?(?:[\w{]|\\math)(?<!_)")
_CHARACTERS = {"%": r"\%", "#": r"\#", '"': "''", "`": r"\text{‘}", "$": "", "\n": " "}
_IN_TEXT = {**{mark: "\\" + mark for mark in "%#&_${}"}, "\\": "∖", "^": "ˆ", "~": "∼"}


def rewrite(tex: str) -> tuple[str, tuple[str, ...]]:
    """The new formula, and the author's private macros, which it shows upright by their names."""
    if len(tex) > MAX_LENGTH:
        raise Unrenderable("too long")
    if _NOTHING_TO_DO.fullmatch(tex):
        return tex, ()
    refuse_definitions(tex)
    if _MAY_NEED_REPAIR.search(tex):
        for pattern, replacement in _REPAIRS:
            tex = pattern.sub(replacement, tex)
    if "," in tex:
        tex = _THOUSANDS.sub(lambda number: number[0].replace(",", "{,}"), tex)
    rewriter = _Rewriter(_BETWEEN_WORDS.sub(r"\1~", tex))
    rewritten = rewriter.maths(until="")
    if rewriter.has_bare_rows:
        rows = "aligned" if "&" in rewritten else "gathered"
        rewritten = rf"\begin{{{rows}}}{rewritten}\end{{{rows}}}"
    return rewritten, tuple(rewriter.private_macros)


class _Rewriter(Reader):
    def __init__(self, tex: str) -> None:
        super().__init__(tex)
        self.open_tables = 0
        self.has_bare_rows = False
        self.private_macros: list[str] = []

    def maths(self, until: str) -> str:
        parts: list[str] = []
        for token in self.tokens(until):
            if token == "{":
                parts.append("{" + self.maths(until="}") + "}")
            elif token in ("^", "_"):
                parts.append(token + self.script())
            elif token[0] == "\\" and token != "\\\\":
                parts.append(self.command(token[1:]))
            else:
                self.has_bare_rows |= token == "&" and not self.open_tables and self.depth == 1
                parts.append(_CHARACTERS.get(token, token))
        return "".join(parts)

    def script(self) -> str:
        """A font switch typed as a script, as in `T_\\rm{gas}`, means the command for that font."""
        match = _FONT_SWITCH.match(self.tex, self.position)
        if not match:
            return ""
        self.position = match.end()
        inside = self.maths(until="}") if self.take_if("{") else match[2] or ""
        return rf"{{\math{match[1]}{{{inside}}}}}"

    def command(self, name: str) -> str:
        if name in macros.SILENT:
            return ""
        if name in ("(", ")", "[", "]"):
            return name
        if name in macros.WITH_A_SETTING:
            self.raw_argument()
            return ""
        if name in macros.PLAIN_TABLES and self.take_if("{"):
            return rf"\begin{{{name}}}{self.maths(until='}')}\end{{{name}}}"
        if name in ("begin", "end"):
            return self.environment(name)
        if name in macros.TEXT and len(name) > 2:
            if self.take_if("{"):
                return "{" + self.text(macros.TEXT[name], until="}") + "}"
            return rf"\{macros.TEXT[name]} "
        if name == "operatorname":
            star = "*" if self.take_if("*") else ""
            inside = self.maths(until="}") if self.take_if("{") else self.raw_argument()
            return rf"\operatorname{star}{{{re.sub(r'[<>&]', lambda m: STAND_INS[m[0]], inside)}}}"
        if name in QUANTITIES and self.tex.startswith("{", self.position):
            count, spell = QUANTITIES[name]
            return _as_text(spell(*[self.raw_argument() for _ in range(count)]))
        kind = kind_of(name)
        if kind is Kind.UNKNOWN and name in macros.WITHOUT_ARGUMENTS:
            return macros.WITHOUT_ARGUMENTS[name] + " "
        if kind is not Kind.SYMBOL and (letters := self.text_only(name, kind)):
            is_operator = len(letters) == 1 and letters > "~" and unicodedata.category(letters) == "Sm"
            return letters if is_operator else _as_text(letters)
        if kind is not Kind.UNKNOWN:
            # The space keeps a command from fusing with what follows into another command.
            return f"\\{name} " if name.isalpha() else f"\\{name}"
        if not name.isalnum():
            raise Unrenderable("a stray backslash")
        self.private_macros.append(name)
        is_function = (
            len(name) > 1 and _ARGUMENT.match(self.tex, self.position) and not self.follows_script(name)
        )
        return rf"\operatorname{{{name}}}" if is_function else rf"{{\mathrm{{{name}}}}}"

    def follows_script(self, name: str) -> bool:
        return self.tex.endswith(("^", "_"), 0, self.position - len(name) - 1)

    def text_only(self, name: str, kind: Kind) -> str | None:
        """An accent or a symbol that TeX has only outside formulas."""
        is_accent = not name.isalpha() or self.tex.startswith("{", self.position)
        if is_accent and (letter := read_letter(self.tex, self.position - len(name) - 1)):
            self.position = letter[1]
            return letter[0]
        if kind is Kind.UNKNOWN or name.startswith("text") or name in ("AA", "aa", "o", "O", "l", "L", "ss"):
            return symbol(name)
        return None

    def environment(self, command: str) -> str:
        typed = self.raw_argument().rstrip("*")
        if not typed.isalpha():
            raise Unrenderable("an environment without a name")
        if command == "begin" and typed in ("alignat", "alignedat"):
            self.raw_argument()
        name = macros.ENVIRONMENTS.get(typed, typed)
        if not name:
            return ""
        self.open_tables += 1 if command == "begin" else -1
        return rf"\{command}{{{name}}}"

    def text(self, font: str, until: str) -> str:
        """math-core allows no maths or private macro inside text, so the text is closed around them."""
        parts: list[str] = []
        run = ""
        for token in self.tokens(until):
            name = token[1:]
            inner = None
            if token in ("$", r"\("):
                inner = "{" + self.maths(until="$" if token == "$" else r"\)") + "}"
            elif token == "{":
                inner = self.text(font, until="}")
            elif token in ("^", "_") and self.take_if("{"):
                inner = f"{{}}{token}{{{self.maths(until='}')}}}"
            elif token[0] != "\\":
                run += " " if token in "~\n" else token
            elif letter := read_letter(self.tex, self.position - len(token)):
                run, self.position = run + letter[0], letter[1]
            elif name in macros.TEXT and len(name) > 2 and self.take_if("{"):
                inner = self.text(font if name == "text" else macros.TEXT[name], until="}")
            elif name in macros.TEXT or name in macros.SILENT:
                self.skip_space()
                inner = _as_text(run, font)
                run, font = "", macros.TEXT.get(name, font)
            elif (meaning := symbol(name)) is not None:
                run += meaning
            elif kind_of(name) is Kind.OTHER and self.take_if("{"):
                inner = rf"{self.command(name)}{{{self.maths(until='}')}}}"
            else:
                inner = self.command(name)
            if inner is not None:
                parts += [_as_text(run, font), inner]
                run = ""
        return "".join([*parts, _as_text(run, font)])


def _as_text(text: str, font: str = "text") -> str:
    text = text if font == "texttt" else text.replace("---", "—").replace("--", "–")
    return rf"\{font}{{{''.join(_IN_TEXT.get(character, character) for character in text)}}}" if text else ""
