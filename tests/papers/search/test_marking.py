import pytest

from papers.search import parse_query
from papers.search.marking import mark


@pytest.mark.parametrize(
    ("query", "marked"),
    [
        ("H0", "the [H_0] tension"),
        ("hole", "H_0 and x_1, é  γ black-[holes] (whole)"),
        ("finetuning", "[Fine-tuning], [fine tuning] and [finetunings]; fine."),
        ("color", "[Colours] and [color]"),
        ("LambdaCDM", "flat [ΛCDM]."),
        ("C++", "C, C# and ([C++])"),
        ("Mueller BH", "[Müller] weighs [M_BH]"),
        ("La2-xSrxCuO4", "in [La_(2−x)Sr_xCuO₄]."),
        ("optimis*", "[optimise], [optimized], optimal"),
    ],
)
def test_every_spelling_is_marked_and_no_more(query, marked):
    text = marked.replace("[", "").replace("]", "")
    found = mark(text, parse_query(query).sought.in_abstract)
    assert found.replace("<mark>", "[").replace("</mark>", "]") == marked
