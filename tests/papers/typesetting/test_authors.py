"""All names here are made up."""

import pytest

from papers.typesetting import split_authors, typeset_name, typeset_names
from papers.typesetting.name_parts import name_parts


@pytest.mark.parametrize(
    ("raw", "names"),
    [
        ("Ada Quill, Bo Rand, and Cy Sand", "Ada Quill|Bo Rand|Cy Sand"),
        ("Ada Quill AND Bo Rand \\& Cy Sand; Di\n  Tarn", "Ada Quill|Bo Rand|Cy Sand|Di Tarn"),
        ("Ada Quill, Jr., Bo Rand III and Cy Sand (Sr.)", "Ada Quill Jr.|Bo Rand III|Cy Sand Sr."),
        ("Ada Quill (Lab of A, B and C (North), Town), Bo Rand (X)", "Ada Quill|Bo Rand"),
        ("A. Quill (1 and 2), B. Rand (2) ((1) One, Town, (2) Two)", "A. Quill|B. Rand"),
        ("Ada Quill (One) Bo Rand (Two, never closed", "Ada Quill|Bo Rand"),
        ("Wen (Vera) Quill, Bo Rand$^{1,2}$", "Wen (Vera) Quill|Bo Rand"),
        ("Zed Collaboration: A. Quill, B.~Rand, et al", "Zed Collaboration|A. Quill|B. Rand"),
        ("A. Quill, for the Yew and Zed Collaborations", "A. Quill|Yew and Zed Collaborations"),
        ("A. Quill (on behalf of the Zed Collaboration)", "A. Quill|Zed Collaboration"),
        ("A. Quill and the Zed Collaboration", "A. Quill|the Zed Collaboration"),
        ("The Sky and Sea Collaboration", "The Sky and Sea Collaboration"),
        ("Yew Collaboration and Zed Collaboration", "Yew Collaboration|Zed Collaboration"),
        ("Quilla, Randa and B.C.Sand", "Quilla|Randa|B.C. Sand"),
        ("Ada K. -W. Quill, J. -P. Rand", "Ada K.-W. Quill|J.-P. Rand"),
        ("Quill, A., Rand, B. C.", "A. Quill|B. C. Rand"),
        (r"Ren\'e M\"{u}ld, Pawe{\l} \v{S}tor, \.Ilk Mu\~noz", "René Müld|Paweł Štor|İlk Muñoz"),
        (r"Fran\c cis Gar{\'\i}n, S\o ren {\AA}lk, {\bf Bo} Wei{\ss}", "Françis Garín|Søren Ålk|Bo Weiß"),
        (r"Jano\'s Quill, Ada O&apos;Rand", "Janoś Quill|Ada O'Rand"),
        ("Ada Quill, PhD, Bo Rand MD, Cy Sand, Senior Member, IEEE", "Ada Quill|Bo Rand|Cy Sand"),
        ("Quill, M.D., van Rand, S.J., Sand MD", "M.D. Quill|S.J. van Rand|Sand MD"),
        (" , : ", ""),
    ],
)
def test_an_author_string_is_split_into_names(raw, names):
    assert "|".join(split_authors(raw)) == names


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Ada B. Quill", "Ada B. Quill"),
        (r"Ata\c{c} Quill", "Ataç Quill"),
        ("and Bo~Rand\\\\", "Bo Rand"),
        ("Bo Rand2", "Bo Rand"),
        ("R2 Team", "R2 Team"),
        ("Bo Rand (Somewhere)", "Bo Rand"),
        ("Rene\u0301 Quill}", "René Quill"),
        (":", ""),
    ],
)
def test_a_single_name_is_tidied(typed, name):
    assert typeset_name(typed) == name


def test_a_split_list_loses_its_scraps():
    assert typeset_names(["Zed Team", ":", "Bo Rand,", "Jr", "et al."]) == ["Zed Team", "Bo Rand Jr"]


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("Piet van der Rand Jr.", ("Piet", "van der Rand", "Jr.")),
        ("Rui de Quill Filho", ("Rui", "de Quill Filho", "")),
        ("Rui A. Neto", ("Rui A.", "Neto", "")),
        ("Wen Quill文奎", ("Wen", "Quill", "")),
        ("Ada Quill Ада Квилл", ("Ada", "Quill", "")),
        ("Ада Квилл", ("Ада", "Квилл", "")),
        ("Zed Collaboration", None),
    ],
)
def test_a_name_has_its_parts(name, parts):
    assert name_parts(name) == parts
