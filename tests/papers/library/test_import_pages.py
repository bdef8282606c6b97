import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from lxml import html

from papers.imports.storing import store_records
from papers.library import importing
from papers.library.importing import import_text, running
from papers.library.references import recognise
from tests.support.factories import record
from tests.support.libraries import bib, exported, form_in, form_on

TORI = "2503.00010"
BUTTON = "button"


@pytest.fixture(autouse=True)
def _papers(db):
    store_records(
        [record(TORI, title="Knotted tori", authors=("Ann Example",)), record(authors=("A. Example",))]
    )


def upload(client, content, name="mine.bib", **fields):
    return client.post("/library/import/", {"file": SimpleUploadedFile(name, content), **fields}, follow=True)


def text_of(response):
    return " ".join(html.fromstring(response.content).xpath("//main")[0].text_content().split())


def titles(client, **parameters):
    page = html.fromstring(client.get("/library/", parameters).content)
    return [heading.text_content().strip() for heading in page.xpath("//article/h3")]


def test_a_file_is_previewed_added_and_undone_and_each_button_may_be_pressed_twice(owner_client):
    preview = upload(owner_client, (exported("zotero.bib") + "@misc{x, title={Open").encode("utf-16"))
    for said in (
        "3 papers to add",
        "1 is on this site",
        "Line 34 @misc{x, title={Open A brace",
        "Knotted tori",
    ):
        assert said in text_of(preview)
    assert titles(owner_client) == []
    for _ in range(2):
        done = owner_client.post(*form_in(preview, BUTTON), follow=True)
        assert "3 papers added" in text_of(done)
    assert titles(owner_client, tag="To Read") == ["Knotted tori"]
    for _ in range(2):
        assert "Import undone" in text_of(owner_client.post(*form_in(done, BUTTON), follow=True))
    assert titles(owner_client) == []


def test_keywords_can_be_left_behind(owner_client, owner):
    action, _ = form_in(upload(owner_client, exported("zotero.bib").encode()), BUTTON)
    owner_client.post(action)
    assert owner.saved_papers.exists() and not owner.library_tags.exists()


def test_discarding_on_an_old_preview_does_not_undo_what_was_confirmed_since(owner_client, owner):
    action, _ = form_in(upload(owner_client, TORI.encode()), BUTTON)
    owner_client.post(action)
    answer = owner_client.post(action.replace("confirm", "undo"), {"discard": "1"}, follow=True)
    assert "confirmed meanwhile" in answer.text and owner.saved_papers.exists()


def test_a_long_import_shows_its_progress(owner_client, monkeypatch):
    monkeypatch.setattr(running, "FINISHED_AT_ONCE", 1)
    page = upload(owner_client, b"1906.00020 1906.00030")
    assert "0 of 2 read" in text_of(page) and page["Refresh"]
    importing.advance_waiting_imports()
    action, fields = form_on(owner_client, page.request["PATH_INFO"], BUTTON)
    assert "0 of 2 added" in text_of(owner_client.post(action, fields, follow=True))


def test_a_refusal_says_why_and_keeps_the_text(owner_client, monkeypatch):
    monkeypatch.setattr(recognise, "LARGEST_FILE", 1_000_000)
    assert "1 MB at most" in upload(owner_client, b"x" * 1_000_001).text
    assert "Choose a file" in owner_client.post("/library/import/", {"text": " "}).text
    both = upload(owner_client, b"x", text="Typed <here>")
    assert "both a file and a text" in both.text and "Typed &lt;here&gt;" in both.text


def test_she_finds_her_papers_by_name_and_ticks_them(owner_client):
    found = owner_client.get("/library/import/by-name/", {"name": "Ann Example"})
    assert len(html.fromstring(found.content).xpath("//input[@name='paper']")) == 2
    path = "/library/import/by-name/?name=Ann+Example"
    assert "Tick the papers" in owner_client.post(path).text
    assert "1 paper added" in text_of(owner_client.post(path, {"paper": [TORI]}, follow=True))
    assert titles(owner_client) == ["Knotted tori"]


@pytest.mark.parametrize("name", ["\0", '"', "x" * 600, "-", "Nobody Known"], ids=range(5))
def test_no_name_breaks_the_page(owner_client, name):
    assert owner_client.get("/library/import/by-name/", {"name": name}).status_code == 200


@pytest.mark.parametrize(
    ("query", "is_found"),
    [("tail", True), ("author:probe", True), ("title:heavy", False), ("heavy émile", True), ("-queue", False),
     ("1906.00020", True), ("cat:cs.DC", False)],
)  # fmt: skip
def test_own_entries_are_searched_with_their_notes(owner_client, owner, query, is_found):
    fields = {"abstract": "Heavy.", "author": "Probe, Piet", "annote": "Ask Emile", "eprint": "1906.00020"}
    import_text(user=owner, text=bib("a", "Tails of queues", **fields))
    assert titles(owner_client, q=query) == ["Tails of queues"] * is_found


def test_an_own_entry_is_nowhere_but_in_her_library(client, owner_client, owner_api, owner, other):
    import_text(user=owner, text=bib("a", "Wombat queues", eprint="1906.00020"))
    client.force_login(other)
    assert "Wombat" not in client.get("/library/").text
    for path in ("/papers/", "/search/?q=queues", "/paper/1906.00020/"):
        assert "Wombat" not in owner_client.get(path).text
    assert owner_api.get("/api/v1/library/").json()["results"] == []


def test_a_files_text_stays_text(owner_client, owner):
    evil = "<script>x</script>"
    fields = dict.fromkeys(["abstract", "author", "journal", "annote", "keywords"], evil)
    source = importing.start_import(user=owner, text=bib(evil, evil, url="javascript:x", **fields), name=evil)
    pages = [owner_client.get(source.get_absolute_url())]
    importing.confirm_import(source=source)
    paths = ["/library/", "/library/tags/", "/library/import/", owner.own_entries.get().get_absolute_url()]
    for page in pages + [owner_client.get(path) for path in paths]:
        assert "&lt;script&gt;" in page.text and evil not in page.text and "javascript:" not in page.text
