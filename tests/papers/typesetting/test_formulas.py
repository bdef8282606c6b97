import re
from pathlib import Path
from xml.etree.ElementTree import fromstring

import pytest

from papers.typesetting import typeset
from papers.typesetting.maths import macros, render_or_raise

STYLESHEET = Path(__file__).parents[3] / "peerrev/static/css/maths.css"
LONG_SUM = "+".join(f"a_{{{index}}}" for index in range(12))


@pytest.mark.parametrize(
    ("tex", "text"),
    [
        (r"x^2", "x²"),
        (r"\alpha\le1", "α ≤ 1"),
        (r"\frac{a+b}{2n}", "(a+b)/(2n)"),
        (r"\sqrt{x+1}-\sqrt[3]{y}", "√(x+1) − ³√y"),
        (r"T_{\rm eff}=-10^{-3}", "T_eff = −10⁻³"),
        (r"T_\mathrm{c}+T_\rm gas", "T_c + T_gas"),
        (r"\mathcal{O}(n\log n)", "O(n log n)"),
        (r"f\colon\R^n\to\ZZ", "f:ℝⁿ → ℤ"),
        (r"\hat x+\overline{y}", "x̂ + ȳ"),
        (r"30^\circ", "30°"),
        (r"1,000,000", "1,000,000"),
        (r"(1,100)", "(1, 100)"),
        (r"\begin{pmatrix}a&b\\c&d\end{pmatrix}", "(a b; c d)"),
        (r"\cases{1&x>0\cr 0&x<0}", "{1 x > 0; 0 x < 0"),
        (r"a&=b\\&=c", "a = b; = c"),
        (r"\text{Erd\H{o}s--R\'enyi \textbf{at $p$} 5%}", "Erdős–Rényi at p 5%"),
        (r"\SI{3}{\micro\meter}", "3 μm"),
        (r"\textcolor{red}{x}\label{eq}\tag{2}", "x (2)"),
        (r"\operatorname{<b>&</b>}", "<b>&</b>"),
        (r"\bra{a}H\ket b\pmod 3", "⟨a|H|b⟩ (mod 3)"),
        (r"\Spec R", "Spec R"),
        (r"f(a)(b)(c)(d)(e)(g)(-h)[i]", "f(a)(b)(c)(d)(e)(g)(−h)[i]"),
    ],
)
def test_a_formula_has_a_readable_plain_form(tex, text):
    result = typeset(f"${tex}$")
    assert (result.text, result.has_math) == (text, True)


def test_every_macro_in_the_table_renders():
    for name in macros.WITHOUT_ARGUMENTS:
        assert render_or_raise(rf"a\{name}{{x}}").private_macros == (), name


def test_a_private_macro_is_shown_upright_by_its_name():
    formula = render_or_raise(r"x_\myrank+\D")
    assert formula.private_macros == ("myrank", "D")
    assert "<mi>myrank</mi>" in formula.html
    assert '<mi mathvariant="normal">D</mi>' in formula.html


def test_styles_become_classes_that_the_stylesheet_has():
    html = typeset(
        r"$a\!b\overline{x}\underline{y}\boxed{z}\cancel{w}\textbf{b}\textsc{c}\vec v\hat a f'$, "
        r"$$\begin{array}{l|r}a&b\\\hline c&d\end{array}\begin{cases}a&b\end{cases}$$"
    ).html
    used = set(re.findall(r"tex-[a-z-]+", html))
    assert {"tex-back", "tex-overline", "tex-box", "tex-strike", "tex-right", "tex-rule-top"} <= used
    assert used <= set(re.findall(r"tex-[a-z-]+", STYLESHEET.read_text("utf-8")))
    assert " style=" not in html


def test_a_huge_space_cannot_widen_the_page():
    assert "9999" not in typeset(r"$a\hspace{9999em}b\hspace{-9999em}c$").html


def test_a_long_formula_is_one_element_that_may_break_after_its_operators():
    math = fromstring(typeset(f"${LONG_SUM}$").html)
    pieces = math.findall("mrow")
    assert math.get("class") == "tex-long"
    assert len(pieces) > 3
    assert {piece[-1].text for piece in pieces[:-1]} == {"+"}


def test_a_long_formula_that_cannot_break_scrolls():
    assert 'class="tex-wide"' in typeset(rf"$\frac{{{LONG_SUM}}}{{2}}$").html


def test_punctuation_is_bound_to_its_formula():
    assert typeset("a ($x$), b").html == 'a <span class="tex-bound">(<math><mi>x</mi></math>),</span> b'


def test_the_stop_after_a_displayed_formula_goes_inside_it():
    assert typeset("So $$x$$. Next").html == 'So <math display="block"><mi>x</mi><mtext>.</mtext></math> Next'
