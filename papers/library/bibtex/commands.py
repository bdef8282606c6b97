"""The commands that entries may use, and stand-ins for those that a bare document lacks."""

import re
from functools import cache

from papers.typesetting.maths import render

# Of two names for one character, the first is written.
_SYMBOLS = """
    alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu xi pi varpi rho
    varrho sigma varsigma tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon
    Phi Psi Omega aleph hbar imath jmath ell wp Re Im partial infty prime emptyset nabla surd top bot angle
    triangle forall exists neg flat natural sharp clubsuit diamondsuit heartsuit spadesuit sum prod coprod int
    oint bigcap bigcup bigvee bigwedge bigoplus bigotimes bigodot bigsqcup pm mp times div cdot star circ
    bullet cap cup uplus sqcap sqcup vee wedge setminus wr diamond oplus ominus otimes oslash odot dagger
    ddagger amalg triangleleft triangleright leq geq neq equiv prec succ preceq succeq sim simeq approx cong
    asymp propto ll gg subset supset subseteq supseteq sqsubseteq sqsupseteq in ni notin vdash dashv models
    perp mid parallel bowtie doteq smile frown to leftarrow leftrightarrow Rightarrow Leftarrow Leftrightarrow
    longrightarrow longleftarrow longleftrightarrow Longrightarrow Longleftarrow Longleftrightarrow mapsto
    longmapsto hookrightarrow hookleftarrow uparrow downarrow updownarrow Uparrow Downarrow nearrow searrow
    swarrow nwarrow rightleftharpoons rightharpoonup ldots cdots vdots ddots langle rangle lfloor rfloor lceil
    rceil
"""

# From amssymb, each with what takes its place in a document that does not load it.
_AMS_SYMBOLS = {
    "lesssim": r"\stackrel{<}{\sim}", "gtrsim": r"\stackrel{>}{\sim}", "leqslant": r"\leq",
    "geqslant": r"\geq", "rtimes": r"\mathbin{\times\!|}", "ltimes": r"\mathbin{|\!\times}",
    "square": r"\mbox{\fbox{}}", "boxtimes": r"\otimes", "boxplus": r"\oplus", "varkappa": r"\kappa",
    "subsetneq": r"\subset", "nmid": r"\not|", "twoheadrightarrow": r"\to", "rightsquigarrow": r"\to",
    "rightleftarrows": r"\rightleftharpoons", "beth": r"\mathrm{beth}",
}  # fmt: skip
_AMS_ALPHABETS = {"mathbb": r"\mathbf", "mathfrak": r"\mathit", "boldsymbol": ""}
# LaTeX's default font encoding lacks these.
_T1_LETTERS = {
    "k": r"\c", "dh": "d", "DH": "D", "dj": "d", "DJ": "D", "th": "th", "TH": "Th", "ng": "ng", "NG": "Ng",
}  # fmt: skip

# Holds what pdfLaTeX cannot set, such as Chinese. XeLaTeX and LuaLaTeX get the characters themselves.
UNICODE_ONLY = "unicodeonly"

_STAND_INS = {
    **{
        name: rf"\providecommand{{\{name}}}{{{tex}}}" for name, tex in (_AMS_SYMBOLS | _AMS_ALPHABETS).items()
    },
    # Replaced outright, since natbib also sets names in the text, before it has read the preamble.
    **{
        name: rf"\ifcsname\encodingdefault\string\{name}\endcsname\else\def\{name}{{{tex}}}\fi"
        for name, tex in _T1_LETTERS.items()
    },
    UNICODE_ONLY: rf"\providecommand{{\{UNICODE_ONLY}}}[1]{{\ifdefined\Umathcode#1\else?\fi}}",
}


@cache
def maths_symbols() -> dict[str, str]:
    """TeX for a character, learnt from the typesetter so that the two agree on which is which."""
    table = {
        "−": "-", "∗": "*", "·": r"\cdot ", "µ": r"\mu ", "‖": r"\|", "″": r"\prime\prime ",
        "∆": r"\Delta ", "☉": r"\odot ", "◻": r"\square ", "□": r"\square ", "∶": ":", "≔": ":=", "∕": "/",
        "{": r"\lbrace ", "}": r"\rbrace ", "\\": r"\backslash ", "~": r"\sim ", "'": r"{}^\prime ",
        "°": r"{}^\circ ", "◊": r"\diamond ", "◇": r"\diamond ",
        **{character: "\\" + character for character in "%&#_$"},
        **dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο", "ABEZHIKMNOPTXo", strict=True)),
    }  # fmt: skip
    for name in [*_SYMBOLS.split(), *_AMS_SYMBOLS]:
        if formula := render("\\" + name):
            table.setdefault(formula.text.strip(" \ufe00\ufe01"), f"\\{name} ")
    return table


def stand_ins_for(tex: str) -> list[str]:
    used = set(re.findall(r"\\([A-Za-z]+)", tex))
    return [definition for name, definition in _STAND_INS.items() if name in used]
