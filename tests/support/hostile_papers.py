"""Invented papers that would break a naive BibTeX export. benchmarks/bibtex.py compiles them too."""

from papers.ids import parse_id
from papers.imports.typeset_fields import typeset_fields
from papers.library.bibtex.commands import maths_symbols
from papers.models import Paper

TITLES = [
    "50% of R&D in C# and snake_case ^ ~ <a|b> at $5",
    "Never closed { and $x^{2$",
    "Never opened } }, @misc{other, title = {x}}",
    r"Escaped \{ alone, then a backslash \\"[:-1],
    r"\input{missing} \include{missing} \write18{false} \def\x{\x}\x \catcode`\%=12 \end{document}",
    r"$\input{missing}$ $\text{\input{missing}}$ ^^5cinput missing $\csname input\endcsname{missing}$",
    r"\ourmethod{}: $\R^n$, $\Hom(\cF, \cG)$ and $\mathbb{Z}_2 \rtimes \mathfrak{S}_n \lesssim \bm{x}$",
    r"$x^1^2$ $a_b_c$ $f'^2$ ${x^2}^3$ $30°^2$ $^{12}$C $\frac{1}$ $\left( x$ $$ y $$ $ $ $a$$b$",
    r"$\begin{pmatrix} a & b \\ c & d \end{pmatrix} \binom{n}{k} \sqrt[3]{[x]} \not\equiv \underbrace{a}_b$",
    r"$\hat{\bar{x}}_1 \overline{MS} \widetilde{AB} \vec{v}^2 \sum\limits_{i}^{n} \text{é 50\% 中} \% \# \&$",
    r"\emph{In situ} TEM of \textsc{Tiny} \texttt{a\_b} H\textsubscript{2}O",
    "Ελληνικά, русский, 中文，日本語, العربية and 🚀 with ﬁ, x², H₂O, ½, ℝ, 5 °C, µm, “quotes” — € £ ™ §",
    "{" * 300 + "deep" + "}" * 300 + " $" + r"\sqrt{" * 40 + "x" + "}" * 40 + "$",
    "x" * 1500,
    " ".join(maths_symbols()),
    " ".join(f"${tex}^2$" for tex in maths_symbols().values()),
    "".join(map(chr, range(0xA1, 0x250))),
    r"\relax",
]
AUTHORS = [
    ["Ąda Żółć", "Đặng Thị Ví Dụ", "Þór Dæmiðsson", "Ștefan Exemplu", "İpek Örnek"],
    ["例 子", "Иван Примеров", "Νίκος Δείγμα"],
    ["The Alpha and Beta Collaborations", "Équipe R&D Team", "Example, Ann, Bo, Cy", "others"],
    ["Ann van der Example Jr.", "Bo Sample III", "Cy Jr", "dee example", "Plato"],
    ["Ann }Example", "Bo {Sample", r"\input{missing} Cy", "100% Dee_#1", "and Eve", "Fay and", "-Gil-"],
    [f"Ann{chr(97 + number % 26)} Éxample-{number}" for number in range(3000)],
    [],
]
DOIS = ["10.1000/a_b#c%d<e>{", "10.1000/one 10.1000/two", "10.1000/(SICI)1:2;3-4"]


def paper(arxiv_id="2503.00001", *, title="A title", authors=("Ann Example",), **fields):
    typeset = typeset_fields(title=title, abstract="Nothing to see.", authors=authors)
    spelled = parse_id(arxiv_id)
    return Paper(id=spelled.key, arxiv_id=spelled.text, categories=["cs.DC"], **typeset | fields)


def hostile_papers():
    cases = [
        *({"title": title, "journal_ref": title} for title in TITLES),
        *({"authors": authors} for authors in AUTHORS),
        *({"doi": doi, "is_withdrawn": True} for doi in DOIS),
    ]
    papers = [paper(f"2503.{number:05}", **case) for number, case in enumerate(cases, 1)]
    as_typed = paper("hep-th/9901001")
    as_typed.authors = AUTHORS[4]  # past the typesetter, which would tidy them
    return [*papers, as_typed]
