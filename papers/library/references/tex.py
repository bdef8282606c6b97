"""The TeX of a .bib file as text."""

from papers.typesetting import Typeset, typeset

# Our own exports spell braces by name, and Zotero's a few signs that arXiv's authors never type.
_SPELLED = {
    r"{\textbraceleft}": r"\{",
    r"{\textbraceright}": r"\}",
    r"{\textquotesingle}": "'",
    r"\textquotesingle": "'",
}


def typeset_tex(tex: str) -> Typeset:
    if "\\text" in tex:
        for spelled, sign in _SPELLED.items():
            tex = tex.replace(spelled, sign)
    return typeset(tex, links=False)


def as_text(tex: str) -> str:
    return typeset_tex(tex).text
