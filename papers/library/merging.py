"""When the site gets a paper that a reader has as her own entry, the two become one."""

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.db.models.functions import Lower

from papers.display.dois import dois_in
from papers.library.identities import Identity, is_telling, title_key
from papers.library.models import ImportRow, OwnEntry, SavedPaper
from papers.library.notes import both_notes, set_note
from papers.library.own_entries import identity_of
from papers.library.revisions import raise_revision
from papers.models import Paper

NEWEST_COMPARED = 3000  # papers, by title and DOI: more than any one listing has
MOST_AT_ONCE = 2000  # entries

IDENTIFYING = ("id", "doi", "title_text", "authors")


def identity_of_paper(paper: Paper) -> Identity:
    return Identity(paper.id, next(iter(dois_in(paper.doi)), ""), title_key(paper.title_text), paper.authors)


def merge_arrivals() -> int:
    """For every reader. Returns how many entries were merged."""
    papers = Paper.objects.visible()
    by_id = OwnEntry.objects.filter(Exists(papers.filter(id=OuterRef("paper_key"))))
    pairs = list(by_id.values_list("user", "paper_key")[:MOST_AT_ONCE])
    without_id = OwnEntry.objects.filter(paper_key=None)
    if without_id.exists():
        newest = papers.order_by("-id").values_list("id", "title_text", "doi")[:NEWEST_COMPARED]
        titles = {title_key(title): key for key, title, _ in newest}
        dois = {doi: key for key, _, text in newest for doi in dois_in(text.lower())}
        by_title = without_id.filter(title_key__in=titles).values_list("user", "title_key")
        by_doi = without_id.filter(title_key="").annotate(name=Lower("doi")).filter(name__in=dois)
        pairs += [(user_id, titles[title]) for user_id, title in by_title]
        pairs += [(user_id, dois[doi]) for user_id, doi in by_doi.values_list("user", "name")]
    merged = 0
    for user_id, key in pairs:
        if paper := papers.filter(id=key or 0).only(*IDENTIFYING).first():
            merged += merge_entries_for(user_id, paper)
    return merged


def merge_entries_for(user_id: int, paper: Paper) -> int:
    if not _entries_for(user_id, paper):
        return 0
    with transaction.atomic():
        raise_revision(user_id)
        entries = _entries_for(user_id, paper)  # again, now that they cannot change
        for entry in entries:
            _merge(entry, paper)
    return len(entries)


def _entries_for(user_id: int, paper: Paper) -> list[OwnEntry]:
    identity, hers = identity_of_paper(paper), OwnEntry.objects.filter(user=user_id)
    by_title = hers.filter(title_key__in=[identity.title_key, ""] if identity.doi else [identity.title_key])
    candidates = hers.filter(paper_key=paper.id).union(by_title.filter(paper_key=None))
    return [
        entry
        for entry in candidates
        if identity.is_same(identity_of(entry))
        and (entry.paper_key or entry.doi or is_telling(entry.title, entry.authors))
    ]


def _merge(entry: OwnEntry, paper: Paper) -> None:
    as_entry = {"saved_at": entry.saved_at, "imported_by_id": entry.imported_by_id}
    saved, is_new = SavedPaper.objects.get_or_create(user_id=entry.user_id, paper=paper, defaults=as_entry)
    set_note(saved, both_notes(saved.note, entry.note))
    saved.citation_key = saved.citation_key or entry.citation_key
    if saved.imported_by_id != entry.imported_by_id:  # undoing one import must not take the other's note
        saved.imported_by = None
    saved.save()
    saved.tags.add(*entry.tags.all())
    if is_new:
        _hand_over_imports(entry, saved)
    entry.delete()


def _hand_over_imports(entry: OwnEntry, saved: SavedPaper) -> None:
    """An import's row names what it added to, so that it can be undone."""
    updates = ImportRow.objects.filter(source__user=entry.user_id, outcome=ImportRow.Outcome.UPDATE)
    for row in updates.filter(data__is_entry=True, data__item=entry.pk):
        updates.filter(pk=row.pk).update(data=row.data | {"is_entry": False, "item": saved.pk})
