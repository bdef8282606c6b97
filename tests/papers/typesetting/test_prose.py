import re

import pytest

from papers.typesetting import Typeset, typeset


def open_prose(source, **options):
    """What is left for the word market: everything outside formulas and addresses."""
    html = re.sub(
        r'<math.*?</math>|<a .*?</a>|<code class="tex">.*?</code>', "", typeset(source, **options).html
    )
    return re.sub("<[^>]*>", "", html)


def test_plain_prose_is_only_escaped():
    source = 'It\'s "A" < B & C'
    assert typeset(source) == Typeset("It's &quot;A&quot; &lt; B &amp; C", source, False)


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("Tickets cost $18/hour versus $60/hour.", None),
        ("From US$3 to US$4.50 a day", None),
        ("Between 300$ and 400$ a month", None),
        ("We saved $2k, or 5% of it, and then $1M more.", None),
        ("Rated $$$ and $$$$ by diners", None),
        ("At $9 for $k$ steps", "At $9 for k steps"),
        ("A $2 n$ bound and $3$-$4$ rounds", "A 2n bound and 3-4 rounds"),
        ("A slip x$ comes before the next $y$ here", "A slip x$ comes before the next y here"),
        ("Grown $in situ$ twice", "Grown in situ twice"),
        ("T_c~90 K, a rise of~5 and x~N(0,1)", None),
        ("See Fig.~2, Belle~II, (i)~this and rank~$3$", "See Fig. 2, Belle II, (i) this and rank 3"),
        ("Both {BERT} and {W}e but {a, b} and {x_n}", "Both BERT and We but {a, b} and {x_n}"),
        ("A stray } and an open { stay", None),
        ("The `soft' mode isn't ``hard\"", "The ‘soft’ mode isn't “hard”"),
        ("A 3'' beam and f'' too", "A 3″ beam and f'' too"),
        (r"\b{eta}-decay with \r{ho} near 4 \r{A}", "β-decay with ρ near 4 Å"),
        (r"S\o ren, \L ukasz, Gau\ss{} and 5 \AA wide", "Søren, Łukasz, Gauß and 5 Å wide"),
        (r"H\a'{a}jek, \"{\i}, \'{{e}} and the net\'s output", "Hájek, ï, é and the net's output"),
        (r"A 5 \mu m film, single\-layer", "A 5 μm film, single-layer"),
        (r"The quotient G\H and C:\Users", None),
        (r"\textcolor{red}{Warm} words\label{x} {\color{blue}stay}", "Warm words stay"),
        (r"\replaced{new}{old} words", "new old words"),
        (r"As in\cite[see][p.~3]{ab, cd} and \eqref{main}", "As in [see ab, cd, p. 3] and (main)"),
        (r"\SI{1.5e3}{\kilo\meter\per\second} or \qty{20}{\percent}", "1.5×10³ km/s or 20%"),
        (r"\qtyrange[a=b]{4}{6}{\giga\hertz}, \ion{Mg}{2}, \ce{H2SO4}", "4–6 GHz, Mg II, H₂SO₄"),
        (r"About 10^{-5} of CO\textsubscript{2}", "About 10⁻⁵ of CO₂"),
        (r"Use \verb|a--$b| and `c--d` in **bold**, not 2**3", "Use a--$b and c--d in bold, not 2**3"),
        (r"Undelimited \frac{a}{b} and \mathbb{R}", "Undelimited a/b and ℝ"),
        (r"\begin{itemize}\item one \item[(b)] two\end{itemize}", "• one (b) two"),
        ("Bird\\u2019s view &#x3b1; &copy=1", "Bird’s view α &copy=1"),
        ("No\0 control\u202e codes\ud800", "No control codes"),
    ],
)
def test_prose_reads_as_its_author_meant(source, text):
    assert typeset(source).text == (text or source)


@pytest.mark.parametrize(
    ("source", "html"),
    [
        (r"\emph{a \textbf{b}} c", "<em>a <b>b</b></em> c"),
        (r"{\it a {\bf b} c} d", "<i>a <b>b</b> c</i> d"),
        (r"\bf{a} b", "<b>a</b> b"),
        (r"\textsc{a}", '<span class="tex-caps">a</span>'),
        ("One.\n  Two\nlines,\n  and more", "One. <br/>Two lines, and more"),
        (r"\\ a \\[2mm] \par b \\", "a <br/>b"),
        (r"$\frac{1}{$ b", r'<code class="tex">$\frac{1}{$</code> b'),
    ],
)
def test_prose_gets_its_markup(source, html):
    assert typeset(source).html == html


def test_a_title_stays_on_one_line():
    html = typeset("Part I.\n  Knots \\\\ and $$x$$", links=False).html
    assert html == "Part I. Knots and <math><mi>x</mi></math>"


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("At https://example.org/a.", "https://example.org/a"),
        ("(see http://example.org/a_(b)), then", "http://example.org/a_(b)"),
        ("[code](https://example.org/a) here", "https://example.org/a"),
        (r"At {https://example.org/a\_b\#c}", "https://example.org/a_b#c"),
        (r"$\href{https://example.org/a}{\text{here}}$", "https://example.org/a"),
        (r"\href{https://example.org/a}{https://example.org/b}", "https://example.org/a"),
        ('https://example.org/a"onclick="x', "https://example.org/a"),
        ("https://example.org/?a=1&b=2", "https://example.org/?a=1&amp;b=2"),
    ],
)
def test_an_address_becomes_one_link_without_the_punctuation_around_it(source, target):
    assert re.findall('<a href="([^"]*)"', typeset(source).html) == [target]
    assert "<a" not in typeset(source, links=False).html


@pytest.mark.parametrize(
    "source", [r"\url{javascript:alert(1)}", r"\href{//example.org}{a}", "ftp://example.org"]
)
def test_only_http_and_https_become_links(source):
    assert "<a" not in typeset(source).html


@pytest.mark.parametrize("links", [True, False])
@pytest.mark.parametrize(
    "inset",
    [
        "https://example.org/quantum",
        "ftp://example.org/quantum",
        "github.com/someone/quantum",
        "www.quantum.example",
        "quantum@example.org",
        r"\url{quantum.example}",
        r"\href{https://example.org}{https://example.org/quantum}",
        r"$\text{quantum}$",
        r"$\frac{quantum}{$",
    ],
)
def test_words_in_formulas_and_addresses_are_not_in_the_open_prose(inset, links):
    assert open_prose(f"Before {inset} after", links=links).split() == ["Before", "after"]
