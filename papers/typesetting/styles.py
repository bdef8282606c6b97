"""What the commands of prose do to the text that they govern."""

from dataclasses import dataclass

from .source import words


@dataclass(frozen=True)
class Style:
    opening: str = ""
    closing: str = ""
    before: str = ""  # visible text on either side
    after: str = ""
    script: str = ""  # `^` or `_`, for the plain text
    literal: bool = False  # dashes and quotes inside stay as typed
    is_link: bool = False


def _tag(name: str, css_class: str = "") -> Style:
    return Style(f'<{name} class="{css_class}">' if css_class else f"<{name}>", f"</{name}>")


PLAIN = Style()
SET = Style(before="{", after="}")
BOLD = _tag("b")
CODE = Style("<code>", "</code>", literal=True)
SCRIPTS = {"^": Style("<sup>", "</sup>", script="^"), "_": Style("<sub>", "</sub>", script="_")}
_ITALIC = _tag("i")
_EMPHASIS = _tag("em")
_SMALL_CAPS = _tag("span", "tex-caps")
_SANS = _tag("span", "tex-sans")

# Commands that style their one argument.
WRAPPERS = {
    "emph": _EMPHASIS,
    "textsc": _SMALL_CAPS,
    "textsf": _SANS,
    "textsuperscript": SCRIPTS["^"],
    "textsubscript": SCRIPTS["_"],
    "eqref": Style(before="(", after=")"),
    **dict.fromkeys(["textit", "textsl", "mathit"], _ITALIC),
    **dict.fromkeys(["textbf", "mathbf", "bm", "boldsymbol"], BOLD),
    **dict.fromkeys(["texttt", "code", "path"], CODE),
    **dict.fromkeys(["underline", "uline", "ul"], _tag("u")),
    **dict.fromkeys(["sout", "st"], _tag("s")),
    **dict.fromkeys(["enquote", "textquote", "say"], Style(before="“", after="”")),
    **dict.fromkeys(["footnote", "blfootnote", "footnotetext", "thanks"], Style(before=" (", after=")")),
    **dict.fromkeys(["text", "textrm", "textnormal", "textup", "textmd", "mbox", "hbox", "mathrm"], PLAIN),
}

# Commands that style the rest of their group.
SWITCHES = {
    "em": _EMPHASIS,
    **dict.fromkeys(["it", "sl", "itshape", "slshape"], _ITALIC),
    **dict.fromkeys(["bf", "bfseries"], BOLD),
    **dict.fromkeys(["tt", "ttfamily"], CODE),
    **dict.fromkeys(["sc", "scshape"], _SMALL_CAPS),
    **dict.fromkeys(["sf", "sffamily"], _SANS),
}

# Commands that only matter on paper.
SILENT = words("""
    rm normalfont upshape rmfamily tiny scriptsize footnotesize small normalsize large Large LARGE huge
    Huge noindent indent centering xspace protect relax boldmath unboldmath nobreak allowbreak sloppy
    expandafter ignorespaces unskip maketitle left right displaystyle textstyle
""")

# Commands whose first argument is a setting and not the author's words.
WITH_A_SETTING = words("label hspace vspace color textcolor colorbox begin end hyperlink")

LINE_BREAKS = frozenset(["\\", "par", "newline", "linebreak", "smallskip", "medskip", "bigskip"])
