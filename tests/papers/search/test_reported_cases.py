"""Troubles that users of other products reported, on invented papers. 43 stands for 2511.90043."""

from pathlib import Path

import pytest
from django.core.management import call_command

from papers.display.paper_details import citation_tags
from papers.library.bibtex import bibliography
from papers.models import Paper
from papers.search import papers_matching, read_search, search_page

pytestmark = pytest.mark.django_db

CASES = {
    "1-hyphens": {
        "non-invasive zorb": [1, 2],
        "noninvasive zorb": [1, 2],
        "non invasive zorb": [1, 2],
        '"noninvasive zorb probe"': [1, 2],
        "zorb pretraining": [91, 92],
        "ti:pre-training": [91, 92],
        "zorb pretrain*": [91, 92],
        "zorb -pretraining": [1, 2],
    },
    "2-brackets": {
        "(ti:apple AND ti:pear) OR (ti:plum AND ti:fig)": [72, 73, 76],
        "quorp apple ANDNOT (plum AND pear)": [72, 74, 76],
        "quorp ti:(zzz OR plain)": [],
        "quorp abs:(zzz OR plain)": [72, 73, 74, 75, 76],
        "quorp -(apple fig)": [72, 73, 74, 75],
        "((apple -(pear OR only)) OR (pear fig))": [75, 76],
        'ti:("plum fig" OR only)': [73, 74, 76],
        "abs:quorp": [],
        "quorp AND submittedDate:[202511010000 TO 202512010000]": [72, 73, 74, 75, 76],
        "submittedDate:[20251124 TO *] AND only": [74],
        "submittedDate:[20251124 TO 20251124]": [72, 73, 74, 75, 76],
        "quorp submittedDate:[2025-10-01 TO 2025-11-23]": [],
        "2511.90072, arXiv:2511.90075v2 https://arxiv.org/abs/2511.90073 2511.99999": [72, 73, 75],
    },
    "3-pasted-titles": {
        "Zorb Is NOT All You Need": [52],
        "Zorb flows -a primer": [54],
        "CAT: Zorb Attention Tuning": [55],
        "Schrodinger Cat: A Zorb Story": [56],
        "schrodinger cat: a zorb story": [56],
        "AU: Zorb Units in Faces": [57],
        "A Zorb CNOT and NOT Gate": [58],
        "Zorb at $T=-5$ and spin $-1/2$": [59],
        "Zorb at T = −5 and spin −1/2": [59],
        "spin $-1/2$": [59],
        "Zorb Waves –Theory and Practice–": [61],
        "Zorb flows a -primer": [],
    },
    "4-subscripts": {
        "zorb La2-xSrxCuO4": [43, 44],
        "zorb YBa2Cu3O7": [45],
        "zorb YBa$_2$Cu$_3$O$_7$": [45],
        "zorb Fe1.05Te": [46],
        "zorb 13CO": [46],
        "zorb CuxBi2Se3": [80],
        "zorb Tc": [81, 82],
        "high-T_c": [81, 82],
        "zorb Neff": [85],
        "zorb N_{eff}": [85],
        "zorb eff": [85],
        "zorb Li0.5CoO2": [86],
    },
    "5-surnames": {
        "au:del_castro": [97],
        "au:Del_Castro_A": [97],
        "au:Del_Castro_B": [],
        "au:del_castro_adrian": [97],
        "au:van_der_Wold_P": [98],
        "au:de_Vries_Kamp_S": [11, 12],
        "au:de_Vries_Kamp_S_M": [11, 12],
        "au:el_amrati": [14],
        "au:vieira_dantez": [14],
        "(au:del_castro OR au:Wold, P.) names": [97, 98],
        '"Sam Kamp"': [11],
    },
    "6-suffixes": {
        'author:"Alvor, Jr., A. A."': [17],
        'author:"Shepley III, Hal"': [17, 93],
        'author:"Vale, Tom"': [17, 95],
        'author:"Quill, Wen"': [23, 94],
        'author:"Lopes, Rui"': [17],
        'author:"Lopes Filho, Rui"': [17],
        'author:"Eva Stone, PhD"': [96],
        "author:文奎": [23],
        '"Hal Shepley"': [17, 93],
    },
    "7-comments-doi": {
        "Quuxfest": [32],
        "all:Quuxfest": [32],
        "co:Quuxfest": [32],
        "abs:Quuxfest": [],
        "Zorbology": [32],
        "10.1234/zorb.2025.34": [32],
        "https://doi.org/10.1234/zorb.2025.34": [32],
        "doi:10.1234/zorb.2025.34": [32],
        '"workshop J"': [],
    },
    "8-symbols": {'zorb "C++"': [66], "zorb C#": [67], "zorb c": [68]},
    "9-umlauts": {
        "author:Muellerberg": [4, 5, 6],
        "author:Müllerberg": [4, 5, 6, 7],
        'author:"Joerg Muellerberg"': [4, 5, 6],
        "Schroedinger zorb": [8, 9],
        '"Schrödinger zorb"': [8, 9],
    },
}


def load(name):
    call_command("import_papers", str(Path(__file__).parent / "cases" / f"{name}.jsonl"), verbosity=0)


def found(text):
    keys = sorted(papers_matching(text).values_list("id", flat=True))
    for sort in ("newest", "best"):
        assert (
            sorted(paper.id for paper in search_page(read_search({"q": text, "sort": sort})).papers) == keys
        )
    return [key % 100 for key in keys]


@pytest.mark.parametrize("name", CASES)
def test_a_query_finds_what_was_meant(name):
    load(name)
    assert {text: found(text) for text in CASES[name]} == CASES[name]


def test_suffixes_degrees_and_second_scripts_are_no_surnames():
    load("6-suffixes")
    suffixes, scripts, degrees = (Paper.objects.get(arxiv_id=f"2511.900{n}") for n in (17, 23, 96))

    def tagged(paper):
        return [value for name, value in citation_tags(paper) if name == "citation_author"]

    assert suffixes.authors[:4] == ["Hal F. Shepley III", "A. A. Alvor Jr.", "Guy Consol SJ", "Tom Vale S.J."]
    assert tagged(suffixes)[2:5] == ["Consol, Guy, SJ", "Vale, Tom, S.J.", "Lopes Filho, Rui"]
    assert degrees.authors == ["Eva Stone", "Max Reed", "Ian Moss", "Lee Park", "Ann Fox"]
    assert tagged(scripts)[:2] == ["Zorb, Yi", "Quill, Wen"]
    entries = bibliography([(suffixes, ""), (scripts, "")])
    assert "Consol, SJ, Guy and Vale, S.J., Tom and Lopes Filho, Rui and" in entries
    assert "{Yi Zorb and Wen Quill and " in entries
