import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from lxml import html

from papers.reading.watches import watched_subjects
from tests.support.libraries import bib


def watched(user):
    return [subject.code for subject in watched_subjects(user)]


def test_one_form_holds_both_halves(owner_client, monday):
    (form,) = html.fromstring(owner_client.get("/").content).xpath("//form[@action='/welcome/']")
    assert {"subject", "text", "file", "name"} <= set(form.inputs.keys())
    assert not form.xpath(".//*[@required]")


@pytest.mark.parametrize("field", ["text", "file"])
def test_categories_and_papers_are_both_taken(owner, owner_client, field):
    text = bib("hers", "Pollen and nectar")
    given = {"text": text, "file": SimpleUploadedFile("hers.bib", text.encode())}
    preview = owner_client.post("/welcome/", {"subject": "cs.DC", field: given[field]}, follow=True)
    assert "Pollen and nectar" in preview.text and watched(owner) == ["cs.DC"]


@pytest.mark.parametrize(
    ("name", "onward"), [("", "/"), ("Ann Bee", "/library/import/by-name/?name=Ann+Bee")]
)
def test_categories_are_taken_alone_or_with_her_name(owner, owner_client, name, onward):
    assert owner_client.post("/welcome/", {"subject": "cs.DC", "name": name}).url == onward
    assert watched(owner) == ["cs.DC"]


def test_a_refusal_keeps_what_was_typed(owner_client):
    assert "Tick at least one" in owner_client.post("/welcome/").text
    for sent in {"subject": "no.SUCH", "text": "1906.00020"}, {"text": "%PDF is no list"}:
        answer = owner_client.post("/welcome/", sent)
        assert answer.status_code == 400
        assert html.fromstring(answer.content).findtext(".//textarea").strip() == sent["text"]
