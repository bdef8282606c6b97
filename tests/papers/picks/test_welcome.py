import pytest
import time_machine
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone
from lxml import html

from papers.edition import go_live
from papers.library.importing import import_text
from papers.picks import waiting
from papers.picks.interests import add_interest, interests_of, set_state
from papers.reading.watches import watched_subjects
from tests.support.libraries import bib
from tests.support.reading_pages import add


def watched(user):
    return [subject.code for subject in watched_subjects(user)]


def notices(response):
    found = html.fromstring(response.content).xpath("//main//p[contains(@class, 'notice')]")
    return " ".join(" ".join(notice.text_content() for notice in found).split())


def test_a_newcomer_is_only_asked_what_she_reads(owner_client, monday):
    assert notices(owner_client.get("/")) == ""


def test_bare_ids_are_said_to_be_saved_and_whether_arxiv_is_being_asked(owner, owner_client, monday):
    import_text(user=owner, text="1906.00020 1906.00021")
    said = notices(owner_client.get("/"))
    assert "2 papers of which only an id is known" in said and "not in touch with arXiv" in said
    go_live()
    assert "is asking arXiv" in notices(owner_client.get("/"))
    with time_machine.travel(timezone.now() + waiting.OVERDUE):
        assert "not in touch with arXiv" in notices(owner_client.get("/"))


def test_no_look_up_is_promised_for_a_doi(owner, owner_client, monday):
    go_live()
    import_text(user=owner, text="10.1234/invented")
    said = notices(owner_client.get("/"))
    assert "1 paper of which" in said and "arXiv" not in said


@pytest.mark.parametrize(
    ("states", "said"),
    [
        (("paused", "paused"), "are paused. Resume one"),
        (("removed", "paused"), "are paused or removed. Resume one"),
        (("removed", "removed"), "are removed. Bring one back"),
    ],
)
def test_a_reader_with_no_active_interest_is_told_so(reader, owner_client, states, said):
    for interest, state in zip(interests_of(reader), states, strict=True):
        set_state(interest=interest, state=state)
    assert said in notices(owner_client.get("/"))


def test_an_interest_waits_for_the_sites_first_listing(owner, owner_client):
    add_interest(user=owner, description="knots")
    assert "no listing to pick from yet" in notices(owner_client.get("/"))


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


def link_in_notice(response):
    return html.fromstring(response.content).xpath("//main/p[contains(@class, 'notice')]/a/@href")[0]


def test_find_my_papers_finds_them_and_keeps_what_was_pasted(owner_client):
    add("Her own work", authors=("Ann Bee",))
    (button,) = html.fromstring(owner_client.get("/").content).xpath("//button[.='Find my papers']")
    sent = {"text": bib("hers", "Pollen and nectar"), "name": "Ann Bee", button.get("name"): "1"}
    found = owner_client.post("/welcome/", sent, follow=True)
    assert "Her own work" in found.text
    assert "Pollen and nectar" in owner_client.get(link_in_notice(found)).text


def test_find_my_papers_asks_for_a_name_if_there_is_none(owner_client):
    assert "Find your papers" in owner_client.post("/welcome/", {"find": "1"}, follow=True).text


def test_a_preview_keeps_her_name_as_text(owner_client):
    add("Her own work", authors=("Ann Bee",))
    sent = {"text": bib("hers", "Pollen and nectar"), "name": "<Ann> Bee"}
    preview = owner_client.post("/welcome/", sent, follow=True)
    assert "Pollen and nectar" in preview.text and "papers of <Ann> Bee" in notices(preview)
    assert "Her own work" in owner_client.get(link_in_notice(preview)).text


def test_a_refusal_keeps_her_name_and_asks_again_for_her_file(owner_client):
    assert 'value="Ann Bee"' in owner_client.post("/welcome/", {"text": "%PDF", "name": "Ann Bee"}).text
    sent = {"subject": "no.SUCH", "file": SimpleUploadedFile("hers.txt", b"1906.00020")}
    assert "Choose your file again" in notices(owner_client.post("/welcome/", sent))
