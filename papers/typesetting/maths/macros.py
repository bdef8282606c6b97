"""Commands that abstracts use and math-core lacks, in terms of those that it has."""

from string import ascii_uppercase

from ..source import words

_GREEK = words("""
    alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau phi chi psi
    omega
""")

# An entry here is used only where math-core has no command of that name.
WITHOUT_ARGUMENTS = {
    **{name: rf"\mathbb{{{name[0]}}}" for name in words("R N Z Q C F RR NN ZZ QQ CC FF PP EE")},
    **{
        spelling.format(letter): rf"\{font}{{{letter}}}"
        for letter in ascii_uppercase
        for font, spellings in [("mathcal", ["c{}", "cal{}", "{}cal"]), ("mathbb", ["bb{}", "{}bb"])]
        for spelling in spellings
    },
    **{f"up{name}": rf"\mathrm{{\{name}}}" for name in _GREEK},
    **dict.fromkeys(["eps", "ep", "veps"], r"\varepsilon"),
    **dict.fromkeys(["sun", "Sun"], r"\odot"),
    **dict.fromkeys(["earth", "Earth"], r"\oplus"),
    **dict.fromkeys(["Msun", "msun", "Msol", "msol"], r"{M_\odot}"),
    **dict.fromkeys(["degr", "arcdeg", "degree"], r"{}^\circ"),
    **dict.fromkeys(["la", "lsim", "simlt", "ltsim"], r"\lesssim"),
    **dict.fromkeys(["ga", "gsim", "simgt", "gtsim"], r"\gtrsim"),
    **dict.fromkeys(["dotsm", "dotsb", "dotsi"], r"\cdots"),
    **dict.fromkeys(["dotsc", "dotso"], r"\ldots"),
    **dict.fromkeys(["mathds", "mathbbm", "Bbb"], r"\mathbb"),
    **dict.fromkeys(["bold", "pmb", "bm", "mathbold"], r"\boldsymbol"),
    **dict.fromkeys(["bigO", "BigO"], r"\mathcal{O}"),
    **dict.fromkeys(["dis", "ds"], r"\displaystyle"),
    **dict.fromkeys(["sc", "sl"], r"\rm"),
    **dict.fromkeys(["textswab", "textfrak", "frak"], r"\mathfrak"),
    "Lsun": r"{L_\odot}", "Rsun": r"{R_\odot}", "kms": r"{\mathrm{km\,s}^{-1}}",
    "arcsec": r"{}''", "arcmin": r"{}^\prime", "micron": r"\mathrm{\mu m}",
    "farcs": r".\!\!{}''", "farcm": r".\!{}^\prime", "fdg": r".\!\!{}^\circ",
    "thicksim": r"\sim", "thickapprox": r"\approx", "smallsetminus": r"\setminus", "Sha": r"\text{Ш}",
    "varinjlim": r"\underrightarrow{\lim}", "varprojlim": r"\underleftarrow{\lim}",
    "varliminf": r"\underline{\lim}", "varlimsup": r"\overline{\lim}",
    "into": r"\hookrightarrow", "onto": r"\twoheadrightarrow", "cr": r"\\", "newline": r"\\",
    "ol": r"\overline", "Bar": r"\bar", "Tilde": r"\tilde", "Hat": r"\hat", "widebar": r"\overline",
    "sslash": r"/\!/", "fint": "⨍", "dbar": r"\text{đ}", "openone": r"\mathbb{1}",
}  # fmt: skip

# None of these may use an argument twice: nested calls would double the formula at each level.
WITH_ARGUMENTS = {
    "substack": r"\begin{subarray}{c}#1\end{subarray}",
    "abs": r"\left|#1\right|",
    "norm": r"\left\|#1\right\|",
    "floor": r"\left\lfloor #1\right\rfloor",
    "ceil": r"\left\lceil #1\right\rceil",
    "sfrac": r"{#1}/{#2}",
    "nicefrac": r"{#1}/{#2}",
    # math-core's own versions hide opening brackets from the converter's limit on them.
    "bra": r"{\langle{}}{#1}|",
    "ket": r"|{#1}\rangle",
    "braket": r"{\langle{}}{#1}\rangle",
    "set": r"{\{{}}{#1}\}",
    "pod": r"\mkern8mu{({}}{#1})",
    "pmod": r"\mkern8mu{({}}\mathrm{mod}\mkern6mu{#1})",
}

# Commands that only matter on paper. Any braces after them are an ordinary group.
SILENT = words("""
    tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge nonumber notag boldmath
    unboldmath protect relax xspace allowbreak nobreak displaybreak hfill noindent smash rlap llap
    mathclap mathrlap mathllap ensuremath vcenter normalfont - / @
""")

# Commands that are dropped with their first argument. An author's colours may not suit the page's.
WITH_A_SETTING = frozenset(["label", "vspace", "color", "textcolor", "href", "raisebox"])

# Commands whose argument is text, and math-core's command for that kind of text.
TEXT = {
    **dict.fromkeys(
        ["text", "mbox", "hbox", "textrm", "textnormal", "textup", "textmd", "rm", "url"], "text"
    ),
    **dict.fromkeys(["textit", "textsl", "emph", "it", "em", "sl"], "textit"),
    **dict.fromkeys(["textbf", "bf"], "textbf"),
    **dict.fromkeys(["texttt", "tt"], "texttt"),
    **dict.fromkeys(["textsf", "sf"], "textsf"),
    **dict.fromkeys(["textsc", "sc"], "textsc"),
    **dict.fromkeys(["ref", "eqref", "cite"], "text"),
}

# Equations are never numbered, as there is no paper around them to refer to the numbers.
ENVIRONMENTS = {
    **dict.fromkeys(["equation", "displaymath", "math"], ""),
    **dict.fromkeys(["align", "alignat", "alignedat", "flalign", "split", "eqnarray"], "aligned"),
    **dict.fromkeys(["gather", "multline"], "gathered"),
    "smallmatrix": "matrix",
    "dcases": "cases",
}

# Plain TeX writes these environments as commands.
PLAIN_TABLES = words("cases matrix pmatrix")
