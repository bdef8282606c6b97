import json

import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from papers.hiding import set_hidden
from papers.imports.storing import store_records
from papers.library import importing, saving
from papers.library.citing import library_bibtex
from papers.library.importing import adding, batches, confirm_import, import_text, running, start_import
from papers.library.merging import merge_arrivals
from papers.library.models import Import, ImportRow, OwnEntry
from papers.library.notes import write_note
from papers.library.queries import Selection
from papers.library.references import read_references
from papers.library.revisions import revision_of
from papers.library.saving import save_paper
from papers.models import Paper
from tests.support.factories import record
from tests.support.libraries import FILES, bib, exported, skipped

TORI, CACHES = "2503.00010", "2503.00020"


@pytest.fixture(autouse=True)
def _papers(db):
    store_records(
        [
            record(
                TORI, title="Knotted tori in four-space", authors=("Ann Example",), doi="10.1000/Tori_2025"
            ),
            record(CACHES, title="Warm Caches for Cold Starts", authors=("Bo Sample",)),
        ]
    )


def contents(user):
    return sorted(
        (item.label if isinstance(item, OwnEntry) else item.paper.arxiv_id, item.note, item.tag_names)
        for item in Selection.of(user)
    )


def names(user):
    return [name for name, _, _ in contents(user)]


def paper(arxiv_id=TORI):
    return Paper.objects.get(arxiv_id=arxiv_id)


def test_what_the_site_holds_is_saved_and_the_rest_become_her_own_entries(owner):
    import_text(user=owner, text=exported("zotero.bib"))
    assert contents(owner) == [
        (TORI, "Ask Émile about lemma 3", ["mathematics - geometric topology", "to read"]),
        ("Queues & their tails", "", []),
        ("Warm caches for cold starts", "", []),  # the site's paper of that title has another id
    ]
    book = owner.own_entries.get(year=1998)
    assert (book.authors, book.venue) == (["Jörg Müster", "Piet van der Probe Jr."], "Example Press")
    assert Paper.objects.count() == 2 and revision_of(owner.pk) > 0


@pytest.mark.parametrize("is_indexed", [True, False])
@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("doi:10.1000/tori_2025", TORI),
        (bib("a", "Another title in print", doi="10.1000/TORI_2025"), TORI),
        (bib("a", "{WARM} caches: for cold-starts", author="Sample, B."), CACHES),
        (bib("a", "Warm caches for cold starts"), CACHES),
        (bib("a", "Warm caches for cold starts", author="Other, Cy"), "Warm caches for cold starts"),
    ],
)
def test_without_an_id_a_paper_is_found_by_doi_or_by_title_and_author(owner, text, found, is_indexed):
    if not is_indexed:
        Paper.objects.update(typesetter_version=1, search_text="")
    import_text(user=owner, text=text)
    assert names(owner) == [found]


def test_importing_anything_twice_adds_nothing(owner):
    texts = [exported(path.name) for path in sorted(FILES.iterdir())] + [bib("a", "???")]
    for text in texts:
        import_text(user=owner, text=text)
    before = contents(owner)
    assert [importing.summarise(import_text(user=owner, text=text)).changes for text in texts] == [0] * len(
        texts
    )
    assert contents(owner) == before


def test_two_editions_or_two_authors_of_one_title_are_both_kept(owner):
    books = [("a", "Lee", 1990), ("b", "Lee", 2010), ("c", "Kim", 1990), ("d", "Lee", 1990)]
    text = "".join(bib(key, "Algebra", author=name, year=year) for key, name, year in books)
    assert skipped(import_text(user=owner, text=text)) == [(16, "The same paper as on line 1.")]
    assert owner.own_entries.count() == 3


def test_a_repeat_within_a_file_names_the_first_line(owner):
    source = start_import(user=owner, text=f"{TORI}\n\ndoi:10.1000/tori_2025")
    assert skipped(source) == [(3, "The same paper as on line 1.")]


def test_a_paper_that_she_has_gains_tags_and_never_loses_its_note(owner):
    save_paper(user=owner, paper=paper(), note="Mine")
    save_paper(user=owner, paper=paper(CACHES))
    before = contents(owner)
    text = bib("a", eprint=TORI, annote="Theirs") + bib("b", eprint=CACHES, annote="New", keywords="A; B")
    source = import_text(user=owner, text=text)
    assert contents(owner) == [(TORI, "Mine", []), (CACHES, "New", ["a", "b"])]
    assert skipped(source) == [(1, "Already in your library, with another note, which stays.")]
    importing.undo_import(source=source)
    assert contents(owner) == before and not owner.library_tags.exists()


def test_undoing_spares_what_she_had_and_what_she_has_since_written_on(owner):
    save_paper(user=owner, paper=paper())
    source = import_text(user=owner, text=f"{TORI} {CACHES} 1906.00020 1906.00030")
    write_note(item=owner.own_entries.get(arxiv_id="1906.00030"), note="Later")
    for _ in range(2):
        importing.undo_import(source=source)
        assert names(owner) == [TORI, "arXiv:1906.00030"]


def test_a_preview_adds_nothing_and_an_old_one_adds_nothing_twice(owner):
    first, second = (start_import(user=owner, text=exported("zotero.bib")) for _ in range(2))
    assert contents(owner) == [] and importing.summarise(second).new == 3
    for source in (first, first, second):
        confirm_import(source=source)
    assert len(contents(owner)) == 3 and len(skipped(second)) == 3


def test_a_long_import_goes_on_in_the_background_and_survives_being_cut_short(owner, monkeypatch):
    monkeypatch.setattr(running, "FINISHED_AT_ONCE", 2)
    monkeypatch.setattr(batches, "BATCH", 2)
    source = start_import(user=owner, text="".join(bib(f"k{n}", f"Title {n}") for n in range(5)))
    assert source.state == "checking"
    importing.advance_waiting_imports()
    confirm_import(source=source)
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        real = adding._store
        patch.setattr(adding, "_store", lambda new: exit() if owner.own_entries.exists() else real(new))
        running.advance(source)
    assert importing.summarise(source).applied == owner.own_entries.count() == 2
    running.advance(source)
    assert [entry.title for entry in Selection.of(owner)] == [f"Title {n}" for n in range(5)]


def test_an_import_that_is_undone_midway_stops(owner, monkeypatch):
    monkeypatch.setattr(batches, "BATCH", 1)
    source, real = start_import(user=owner, text="1906.00020 1906.00030"), adding._item

    def undone_meanwhile(*arguments):
        if owner.own_entries.exists():
            importing.undo_import(source=Import.objects.get())
        return real(*arguments)

    monkeypatch.setattr(adding, "_item", undone_meanwhile)
    confirm_import(source=source)
    assert contents(owner) == [] and not ImportRow.objects.exists()


def test_a_full_library_skips_the_rest(owner, monkeypatch):
    monkeypatch.setattr(saving, "MOST_SAVED", 1)
    assert "full" in skipped(import_text(user=owner, text=f"1906.00020\n{TORI}"))[0][1]
    with pytest.raises(saving.LibraryFull):
        save_paper(user=owner, paper=paper())


def test_a_hidden_paper_is_not_shown_by_importing_its_id(owner):
    set_hidden(paper=paper(), hidden=True)
    import_text(user=owner, text=TORI)
    assert (merge_arrivals(), names(owner)) == (0, [f"arXiv:{TORI}"])


@pytest.mark.parametrize(
    "fields",
    [{"eprint": "2503.00099"}, {"title": "A late arrival", "author": "Cy Other"}, {"doi": "10.1000/late"}],
)
def test_when_the_site_gets_the_paper_the_two_become_one(owner, fields):
    import_text(user=owner, text=bib("late25", annote="Soon", keywords="x", **fields))
    before = revision_of(owner.pk)
    assert (merge_arrivals(), revision_of(owner.pk)) == (0, before)
    store_records([record("2503.00099", title="A Late Arrival", authors=("Cy Other",), doi="10.1000/LATE")])
    assert (merge_arrivals(), contents(owner)) == (1, [("2503.00099", "Soon", ["x"])])
    assert owner.saved_papers.get().citation_key == "late25" and revision_of(owner.pk) > before


def test_a_merge_keeps_both_notes_and_undoing_the_import_then_loses_neither(owner):
    save_paper(user=owner, paper=paper(), note="On the paper")
    source = import_text(user=owner, text=bib("a", eprint="2503.00099", annote="On the entry"))
    owner.own_entries.update(paper_key=paper().id)
    merge_arrivals()
    importing.undo_import(source=source)
    assert contents(owner) == [(TORI, "On the paper\n\nOn the entry", [])]


def test_saving_the_paper_merges_it_at_once(owner):
    import_text(user=owner, text=bib("a", eprint="2503.00099", annote="Soon"))
    store_records([record("2503.00099")])
    save_paper(user=owner, paper=paper("2503.00099"))
    assert contents(owner) == [("2503.00099", "Soon", [])]


@pytest.mark.parametrize("path", ["/library/export.bib", "/library/export.csv", "/accounts/export/"])
def test_our_own_exports_come_back_whole(owner, owner_client, other, path):
    Paper.objects.update(journal_ref="J. Ex. 1")
    for name in ("zotero.bib", "inspire.bib", "mendeley.bib", "google_scholar.bib", "spreadsheet.csv"):
        import_text(user=owner, text=exported(name))
    write_note(item=owner.own_entries.get(year=1998), note="50% of {R&D} costs $5 in C#_1, Zoë")
    response = owner_client.post(path) if "accounts" in path else owner_client.get(path)
    text = response.getvalue().decode()
    assert importing.summarise(import_text(user=owner, text=text)).changes == 0
    assert skipped(import_text(user=other, text=text)) == []
    assert contents(other) == contents(owner)
    described = ("title", "authors", "year", "doi", "arxiv_id", "citation_key")
    assert sorted(other.own_entries.values_list(*described)) == sorted(
        owner.own_entries.values_list(*described)
    )


def test_old_imports_are_forgotten_and_what_they_added_stays(owner):
    import_text(user=owner, text="1906.00020")
    start_import(user=owner, text="1906.00030")
    Import.objects.update(created_at="2001-01-01T00:00Z")
    importing.forget_old_imports()
    assert not Import.objects.exists() and names(owner) == ["arXiv:1906.00020"]


PIECES = st.sampled_from(
    [*'{}$\\%&#_^~"@,;\0\ud800\n 中é', r"\input{x}", "and", "others", "<i>", "10.1000/a_b", "&#0;"]
)


@settings(max_examples=12, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.lists(PIECES, max_size=6).map("".join), min_size=4, max_size=4))
def test_any_text_in_any_field_is_stored_once_and_exported_as_one_whole_entry(owner, texts):
    title, name, other, key = texts
    item = dict.fromkeys(["abstract", "note", "keyword", "container-title", "DOI"], other)
    item |= {"title": f"On {title}", "id": key, "URL": f"https://a.example/{other}"}
    text = json.dumps([item | {"author": [{"family": name, "given": other}, {"literal": name}, name]}])
    with transaction.atomic():
        assert [importing.summarise(import_text(user=owner, text=text)).new for _ in range(2)] == [1, 0]
        exported = library_bibtex(Selection.of(owner), with_notes=True)
        ((_, entry),) = read_references(exported).entries
        assert entry.key == owner.own_entries.get().citation_key and r"\input" not in exported
        transaction.set_rollback(True)
