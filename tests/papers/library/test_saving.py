import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from lxml import html

from papers import taxonomy
from papers.imports.storing import store_records
from papers.library import saving
from papers.library.models import LONGEST_NOTE, SavedPaper
from papers.library.saving import save_paper
from papers.models import Paper
from papers.reading.watches import watch_subjects
from tests.support.factories import MONDAY, PASSWORD, TUESDAY, WEDNESDAY, record

SAVE, UNSAVE = "/paper/2503.00001/save/", "/paper/2503.00001/unsave/"
HTMX = {"HX-Request": "true"}


@pytest.fixture
def paper(db):
    store_records([record("2503.00001")])
    return Paper.objects.get()


def save_control(client, path="/papers/cs.DC/"):
    return html.fromstring(client.get(path).content).xpath("//*[@data-action='save']")[0]


def press(client, button):
    """As a browser without JavaScript does."""
    (form,) = button.xpath(f"//form[@id='{button.get('form')}']")
    return client.post(button.get("formaction"), dict(form.fields))


def test_a_card_saves_and_unsaves_without_javascript_and_leads_back_to_itself(owner, paper):
    client = Client(enforce_csrf_checks=True)
    client.force_login(owner)
    response = press(client, save_control(client))
    assert response["Location"] == "/papers/cs.DC/#paper-2503.00001"
    button = save_control(client)
    assert button.xpath("ancestor::article/@id") == ["paper-2503.00001"]
    assert (button.text.strip(), button.get("aria-pressed")) == ("Saved", "true")
    press(client, button)
    assert not SavedPaper.objects.exists()


def test_an_old_style_id_is_saved_and_cited(owner_client):
    store_records([record("hep-th/9901001")])
    press(owner_client, save_control(owner_client))
    assert SavedPaper.objects.get().paper.arxiv_id == "hep-th/9901001"
    assert owner_client.get("/paper/hep-th/9901001v2/bibtex/").text.startswith("@misc{arxiv-hep-th-9901001,")


def test_a_visitor_is_led_through_sign_in_and_back(client, owner, paper):
    sign_in = client.get(save_control(client).get("href"))["Location"]
    asked = client.post(sign_in, {"login": "owner", "password": PASSWORD}, follow=True)
    assert not SavedPaper.objects.exists()
    (form,) = html.fromstring(asked.content).xpath("//main//form")
    done = client.post(form.action, dict(form.fields) | {"note": "For Tuesday"})
    assert done["Location"] == "/papers/cs.DC/#paper-2503.00001"
    assert SavedPaper.objects.get().note == "For Tuesday"


def test_nobody_else_sees_what_a_reader_saved(client, owner_client, owner, other, paper):
    save_paper(user=owner, paper=paper, note="A private thought")
    assert save_control(owner_client).text.strip() == "Saved"
    visited = client.get("/papers/cs.DC/")
    assert "csrfmiddlewaretoken" not in visited.text and not visited.cookies
    assert save_control(client).text.strip() == "Save"
    client.force_login(other)
    assert save_control(client).text.strip() == "Save"
    for path in (
        "/library/",
        "/library/export.csv",
        "/library/export.bib",
        "/paper/2503.00001/",
        SAVE,
        UNSAVE,
    ):
        assert "private thought" not in client.get(path).text
    client.post(UNSAVE, {"with_note": "1"})
    assert SavedPaper.objects.exists()


def test_a_page_of_several_days_asks_once_what_is_saved_and_has_one_form(owner_client):
    store_records([record(day=day) for day in (MONDAY, TUESDAY, WEDNESDAY) for _ in range(3)])
    with CaptureQueriesContext(connection) as queries:
        page = owner_client.get("/papers/cs.DC/").text
    assert sum("library_savedpaper" in query["sql"] for query in queries) == 1
    assert (page.count('id="save-form"'), page.count('data-action="save"')) == (1, 9)


def test_saving_again_keeps_the_note(owner_client, owner, paper):
    save_paper(user=owner, paper=paper, note="Keep me")
    owner_client.post(SAVE)
    assert SavedPaper.objects.get().note == "Keep me"


@pytest.mark.parametrize(("headers", "leads_on"), [({}, "Location"), (HTMX, "HX-Redirect")])
def test_unsaving_asks_before_it_deletes_a_note(owner_client, owner, paper, headers, leads_on):
    save_paper(user=owner, paper=paper, note="Keep <me>")
    question = owner_client.get(owner_client.post(UNSAVE, {"next": "/library/"}, headers=headers)[leads_on])
    assert "Keep &lt;me&gt;" in question.text and SavedPaper.objects.exists()
    (form,) = html.fromstring(question.content).xpath("//main//form")
    assert owner_client.post(form.action, dict(form.fields))["Location"].startswith("/library/")
    assert not SavedPaper.objects.exists()


@pytest.mark.parametrize(
    ("note", "reason"),
    [("x" * (LONGEST_NOTE + 1), "this has 10,001"), ("x\0y", "null")],
    ids=["long", "null"],
)
def test_a_refused_note_says_why_and_keeps_what_was_typed(owner_client, paper, note, reason):
    page = owner_client.post(SAVE, {"note": note}).text
    assert reason in page and note in page
    assert not SavedPaper.objects.exists()


def test_a_full_library_takes_no_more_papers_but_still_takes_notes(owner_client, owner, paper, monkeypatch):
    monkeypatch.setattr(saving, "MOST_SAVED", 1)
    save_paper(user=owner, paper=paper)
    store_records([record("2503.00002")])
    assert "at most" in owner_client.post("/paper/2503.00002/save/").text
    assert "library:refused" in owner_client.post("/paper/2503.00002/save/", headers=HTMX)["HX-Trigger"]
    owner_client.post(SAVE, {"note": "Still mine"})
    assert SavedPaper.objects.get().note == "Still mine"


@pytest.mark.parametrize("elsewhere", ["//example.org/", "javascript:alert(1)", "/\\example.org"])
def test_the_way_back_stays_on_this_site(owner_client, paper, elsewhere):
    assert owner_client.post(SAVE, {"next": elsewhere})["Location"].startswith("/paper/2503.00001/")
    page = html.fromstring(owner_client.get(SAVE, {"next": elsewhere}).content)
    assert page.xpath("//a[.='Cancel']/@href") == ["/paper/2503.00001/"]


@pytest.mark.parametrize(
    "path", ["/", "/papers/", "/search/?q=agent", "/words/agent/", "/library/", "/paper/2503.00001/"]
)
def test_every_page_with_cards_can_save_and_cite(owner_client, owner, paper, agent, path):
    watch_subjects(user=owner, subjects=[taxonomy.subject("cs.DC")])
    save_paper(user=owner, paper=paper)
    button = save_control(owner_client, path)
    assert owner_client.get(button.xpath("../a[@data-action='cite']/@href")[0]).text.startswith("@misc{")
    before = SavedPaper.objects.count()
    press(owner_client, button)
    assert SavedPaper.objects.count() != before


@pytest.mark.parametrize(("headers", "leads_on"), [({}, "Location"), (HTMX, "HX-Redirect")])
@pytest.mark.parametrize(("path", "undone", "before"), [(SAVE, "saved", 0), (UNSAVE, "removed", 1)])
def test_a_press_after_the_session_ended_is_said_to_have_done_nothing_and_is_offered_again(
    client, owner, paper, headers, leads_on, path, undone, before
):
    if before:
        save_paper(user=owner, paper=paper)
    sign_in = client.post(path, {"next": "/papers/?a=1&b=2"}, headers=headers)[leads_on]
    asked = client.post(sign_in, {"login": "owner", "password": PASSWORD}, follow=True)
    assert f"so nothing was {undone}" in asked.text and SavedPaper.objects.count() == before
    (form,) = html.fromstring(asked.content).xpath("//main//form")
    done = client.post(form.action, dict(form.form_values()))
    assert done["Location"] == "/papers/?a=1&b=2#paper-2503.00001"
    assert SavedPaper.objects.count() == 1 - before and "signed out" not in client.get(path).text


def test_an_old_page_is_told_which_of_its_papers_she_has(owner_client, owner, other, paper):
    store_records([record("2503.00002"), record("hep-th/9901001")])
    for each in Paper.objects.all():
        save_paper(user=other if each.arxiv_id == "2503.00002" else owner, paper=each)
    answer = owner_client.get("/library/saved/", {"papers": "hep-th/9901001 2503.00002"})
    assert answer.json() == {"hep-th/9901001": True} and "no-store" in answer["Cache-Control"]
    assert owner_client.get("/library/saved/?papers=nonsense").status_code == 400


def test_the_dialog_holds_the_entry_as_text(client, db):
    store_records([record("2503.00002", authors=("Ann </textarea> &amp; Example",))])
    path = "/paper/2503.00002/bibtex/"
    dialog = html.fromstring(client.get(f"{path}?dialog").text)
    assert dialog.xpath("//textarea/text()") == [client.get(path).text]
