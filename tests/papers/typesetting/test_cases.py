"""The cases are model-written. `text_has` and `text_lacks` are about the text that a page shows."""

import json
from pathlib import Path
from xml.etree.ElementTree import fromstring

import pytest

from papers.typesetting import typeset

CASES = [json.loads(line) for line in Path(__file__).with_name("cases.jsonl").read_text("utf-8").splitlines()]


@pytest.mark.parametrize("case", CASES, ids=[case["why"] for case in CASES])
def test_a_case_shows_what_its_author_meant(case):
    result = typeset(case["tex"])
    page = fromstring(f"<p>{result.html}</p>")
    visible = "".join(page.itertext()).replace("\xa0", " ")

    assert [text for text in case["text_has"] if text not in visible] == []
    assert [text for text in case["text_lacks"] if text in visible] == []
    assert len(page.findall(".//math")) == case["math"]
    assert result.has_math == bool(case["math"])
