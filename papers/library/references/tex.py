"""The TeX of a .bib file as text."""

import re

from papers.typesetting import Typeset, typeset

# Our own exports spell braces by name, and Zotero's a few signs that arXiv's authors never type.
_SPELLED = {
    r"{\textbraceleft}": r"\{",
    r"{\textbraceright}": r"\}",
    r"{\textquotesingle}": "'",
    r"\textquotesingle": "'",
}
_ESCAPED_MATHS = re.compile(r"\\\$(?!\s)((?:(?!\\\$).){1,1000})(?<!\s)\\\$(?!\d)")  # but not "\$5 or \$6"
_ESCAPED_SIGNS = {
    "backslash": "\\", "asciicircum": "^", "asciitilde": "~", "less": "<", "greater": ">", "bar": "|",
}  # fmt: skip
_ESCAPE = re.compile(rf"\{{\\text({'|'.join(_ESCAPED_SIGNS)})\}}|\\([{{}}_&%#])|[{{}}]")


def with_maths_restored(tex: str) -> str:
    """Zotero exports a formula as if it were text, with every sign escaped and its capitals in braces."""

    def unescaped(maths: re.Match[str]) -> str:
        return f"${_ESCAPE.sub(lambda sign: _ESCAPED_SIGNS.get(sign[1]) or sign[2] or '', maths[1])}$"

    return _ESCAPED_MATHS.sub(unescaped, tex)


def typeset_tex(tex: str) -> Typeset:
    if "\\text" in tex:
        for spelled, sign in _SPELLED.items():
            tex = tex.replace(spelled, sign)
    return typeset(tex, links=False)


def as_text(tex: str) -> str:
    return typeset_tex(tex).text
