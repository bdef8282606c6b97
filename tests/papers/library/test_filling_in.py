"""A file describes what was known by an id alone."""

import pytest
from lxml import html

from papers.imports.storing import store_records
from papers.library.importing import (
    batches,
    checking,
    confirm_import,
    import_text,
    running,
    start_import,
    summarise,
    undo_import,
)
from papers.library.merging import merge_arrivals
from papers.library.notes import write_note
from papers.library.queries import Selection
from papers.library.tagging import change_tags
from papers.picks.interests import interests_of
from tests.support.factories import record
from tests.support.libraries import bib, skipped

ID, DOI, TITLE = "1906.00020", "10.1000/pollen", "Pollen in lake beds"
FULL = {"author": "Lee, Ann", "abstract": "We count grains.", "year": "2021", "journal": "Mud"}
BARE_AND_FULL = pytest.mark.parametrize(
    ("bare", "full"),
    [
        (ID, bib("lee", TITLE, eprint=ID, **FULL)),
        (DOI, bib("lee", TITLE, doi=DOI.upper(), **FULL)),
        (DOI, bib("lee", TITLE, doi=DOI, eprint=ID, **FULL)),
        (f"[a paper that I liked](https://arxiv.org/abs/{ID})", bib("lee", TITLE, eprint=ID, **FULL)),
    ],
    ids=["id", "doi", "doi, then both", "link"],
)


def stored(user):
    return [entry | {"look_up_at": bool(entry["look_up_at"])} for entry in user.own_entries.values()]


def said(client, source):
    return " ".join(html.fromstring(client.get(source.get_absolute_url()).content).text_content().split())


def assert_is_full(entry):
    assert (entry.title, entry.authors, entry.abstract) == (TITLE, ["Ann Lee"], "We count grains.")
    assert (entry.year, entry.venue, entry.citation["type"]) == (2021, "Mud", "article")
    assert entry.look_up_at is None and " grain" in entry.search_text


@BARE_AND_FULL
def test_a_file_fills_in_an_entry_once_and_undoing_puts_it_back(owner, owner_client, bare, full):
    import_text(user=owner, text=bare)
    write_note(item=owner.own_entries.get(), note="Mine")
    change_tags(item=owner.own_entries.get(), add={"thesis"}, remove=set())
    before = stored(owner)
    source = start_import(user=owner, text=full)
    assert "1 paper to fill in" in said(owner_client, source) and stored(owner) == before
    confirm_import(source=source)
    assert "1 paper filled in Your picks learn from it" in said(owner_client, source)
    assert_is_full(entry := owner.own_entries.get())
    assert (entry.note, entry.tag_names, entry.citation_key) == (
        "Mine",
        ["thesis"],
        before[0]["citation_key"],
    )
    after = stored(owner)
    for text in (full, bare):
        assert skipped(import_text(user=owner, text=text)) == [(1, "Already in your library.")]
    assert stored(owner) == after
    undo_import(source=source)
    assert stored(owner) == before and owner.own_entries.get().tag_names == ["thesis"]


def test_the_picks_learn_from_it_at_once_and_forget_it_when_it_is_undone(owner, owner_client):
    store_records([record()])
    import_text(user=owner, text=ID)
    assert "bring a file" in owner_client.get("/").text and interests_of(owner) == []
    source = import_text(user=owner, text=bib("lee", TITLE, eprint=ID, **FULL))
    assert "bring a file" not in owner_client.get("/").text and len(interests_of(owner)) == 1
    undo_import(source=source)
    assert "bring a file" in owner_client.get("/").text and interests_of(owner) == []


@pytest.mark.parametrize("batch", [1, 200])
@pytest.mark.parametrize("name", [{"eprint": ID}, {"doi": DOI}])
def test_a_later_line_fills_in_an_earlier_one(owner, owner_client, monkeypatch, name, batch):
    monkeypatch.setattr(batches, "BATCH", batch)
    text = (
        bib("a", annote="First", **name) + bib("lee", TITLE, keywords="mud", **name, **FULL) + bib("c", TITLE)
    )
    source = start_import(user=owner, text=text)
    for _ in ("before", "after"):
        summary = summarise(source)
        assert (summary.new, summary.bare, summary.filled, summary.skipped) == (1, 0, 0, 1)
        assert "fills in an earlier line" in said(owner_client, source)
        confirm_import(source=source)
    assert_is_full(entry := owner.own_entries.get())
    assert (entry.note, entry.tag_names, entry.citation_key) == ("First", ["mud"], "lee")
    assert summarise(import_text(user=owner, text=text)).changes == 0
    write_note(item=entry, note="Later")
    undo_import(source=source)
    assert_is_full(owner.own_entries.get())


def test_a_preview_that_was_cut_short_remembers_what_it_filled_in(owner, monkeypatch):
    import_text(user=owner, text=ID)
    monkeypatch.setattr(running, "FINISHED_AT_ONCE", 0)
    monkeypatch.setattr(batches, "BATCH", 1)
    source = start_import(user=owner, text=bib("a", TITLE, eprint=ID) + bib("b", TITLE))
    with pytest.raises(SystemExit):
        checking.check_rows(source, report=lambda: summarise(source).checked and exit())
    running.advance(source)
    assert skipped(source) == [(5, "Already in your library.")]


def test_what_an_entry_has_stays_and_two_fillings_are_undone_together(owner):
    import_text(user=owner, text=ID)
    before = stored(owner)
    lines = [("A link", {}), (TITLE, {"author": "Lee, Ann"}), ("Other", FULL | {"author": "Kim, Bo"})]
    source = import_text(user=owner, text="".join(bib("a", name, eprint=ID, **more) for name, more in lines))
    entry = owner.own_entries.get()
    assert (entry.title, entry.authors, entry.abstract) == (TITLE, ["Ann Lee"], "We count grains.")
    undo_import(source=source)
    assert stored(owner) == before


@pytest.mark.parametrize("brought", [{"title": TITLE}, {"annote": "From the file"}])
@pytest.mark.parametrize("is_second_undone", [False, True])
def test_undoing_an_import_spares_what_a_later_one_added_to(owner, brought, is_second_undone):
    first = import_text(user=owner, text=f"{ID} 1906.00030")
    second = import_text(user=owner, text=bib("a", eprint=ID, **brought))
    if is_second_undone:
        undo_import(source=second)
    undo_import(source=first)
    assert [entry.arxiv_id for entry in owner.own_entries.all()] == ([] if is_second_undone else [ID])


def test_a_bare_doi_that_turns_out_to_be_a_paper_of_the_site_becomes_it(owner):
    store_records([record("2503.00010")])
    import_text(user=owner, text=DOI)
    import_text(user=owner, text=bib("a", TITLE, doi=DOI, eprint="2503.00010"))
    merge_arrivals()
    assert [item.paper.arxiv_id for item in Selection.of(owner)] == ["2503.00010"]


@pytest.mark.parametrize(("undone", "left"), [(0, ("From the file", ["mud"])), (1, ("", []))])
def test_undoing_is_the_same_once_the_site_has_the_paper(owner, undone, left):
    texts = "2503.00010", bib("a", TITLE, eprint="2503.00010", annote="From the file", keywords="mud")
    sources = [import_text(user=owner, text=text) for text in texts]
    store_records([record("2503.00010")])
    assert merge_arrivals() == 1
    undo_import(source=sources[undone])
    assert [(saved.note, saved.tag_names) for saved in owner.saved_papers.all()] == [left]


def test_fillings_can_be_undone_in_either_order(owner):
    import_text(user=owner, text=DOI)
    before = stored(owner)
    wrong = import_text(user=owner, text=bib("a", "A wrong title", doi=DOI, journal="Mud"))
    right = import_text(user=owner, text=bib("a", TITLE, doi=DOI, **FULL))
    undo_import(source=wrong)
    assert_is_full(owner.own_entries.get())
    undo_import(source=right)
    assert stored(owner) == before


@pytest.mark.parametrize("title", [{"title": TITLE}, {}])
def test_an_entry_that_is_spared_keeps_what_every_line_of_its_import_gave(owner, title):
    mine = {"eprint": ID, "annote": "Mine", "keywords": "mud"}
    first = import_text(user=owner, text=bib("a", eprint=ID) + bib("b", **title, **mine))
    import_text(user=owner, text=bib("c", TITLE, **mine, **FULL))
    undo_import(source=first)
    assert [(entry.note, entry.tag_names) for entry in owner.own_entries.all()] == [("Mine", ["mud"])]
