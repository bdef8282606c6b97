"""Working out, for the preview, what each row of an import would do."""

from collections.abc import Callable
from dataclasses import astuple

from django.utils import timezone

from papers.ids import parse_id
from papers.library import saving
from papers.library.identities import Identity, title_key
from papers.library.merging import identity_of_paper
from papers.library.models import LONGEST_NOTE, LONGEST_TAG, Import, ImportRow, LibraryItem
from papers.library.own_entries import typeset_names, whole_name
from papers.library.references import Reference
from papers.library.references.tex import as_text
from papers.library.tagging import MOST_TAGS_TYPED, tag_name
from papers.models import Paper

from .batches import batches, move_on, reference_of, step
from .holdings import Held, Holdings, lacking
from .matching import SitePapers
from .summary import Fills

Outcome = ImportRow.Outcome
_AUTHORS_KEPT = 10  # of an identity


def check_rows(source: Import, *, report: Callable[[], None]) -> None:
    holdings, site = Holdings(source.user_id), SitePapers()
    checked = source.rows.filter(outcome__in=[Outcome.NEW, Outcome.UPDATE]).order_by("pk")
    for row in checked.iterator():  # from a run that was cut short
        if row.outcome == Outcome.NEW:
            _claim(row, holdings)
        else:
            judge(row, holdings)
    pending = source.rows.filter(outcome=Outcome.UNCHECKED)
    for rows in batches(pending):
        report()
        references = list(map(reference_of, rows))
        wanted = list(map(_identify, references))
        for row, reference, (identity, title), paper in zip(
            rows, references, wanted, site.find(wanted), strict=True
        ):
            _describe(row, reference, identity, title, paper)
            if not paper and (fault := _fault(reference, title)):
                skip(row, fault)
            elif judge(row, holdings) is None and row.outcome == Outcome.NEW:
                _claim(row, holdings)
        with step(source, rows, pending=pending):
            pass
    move_on(source, Import.State.READY)


def judge(row: ImportRow, holdings: Holdings, *, with_tags: bool = True) -> Held | None:
    """Set the row's outcome. For an update, returns what it is an update of."""
    held = holdings.index.find(identity_of_row(row))
    row.data.pop("fills", None)
    note, tags = row.data["reference"]["note"], set(row.data["reference"]["tags"] if with_tags else ())
    if held is None and holdings.room <= 0:
        skip(row, f"Your library is full: it holds {saving.MOST_SAVED:,} papers at most.")
    elif held is None:
        row.outcome = Outcome.NEW
    elif gained := _gained(row, held):
        row.outcome = Outcome.UPDATE
        row.data["fills"] = (
            Fills.ENTRY if held.model else Fills.BARE_LINE if "title" in gained else Fills.LINE
        )
        holdings.fill_in(held, identity_of_row(row), gained)
        return held
    elif not ((note and not held.note) or tags - held.tags):
        where = "Already in your library" if held.model else f"The same paper as on line {held.key:,}"
        has_other_note = note and _letters(note) not in _letters(held.note)
        skip(row, f"{where}, with another note, which stays." if has_other_note else f"{where}.")
    else:
        row.outcome = Outcome.UPDATE
        return held
    return None


def held_for(row: ImportRow, model: type[LibraryItem] | None, key: int) -> Held:
    """What a new row will be in the library, without its tags."""
    identity, reference = identity_of_row(row), row.data["reference"]
    lacks = set() if "paper" in row.data else lacking(identity, has_abstract=bool(reference["abstract"]))
    return Held(model, key, identity, reference["note"], lacks=lacks)


def skip(row: ImportRow, reason: str) -> None:
    row.outcome, row.reason, row.data = Outcome.SKIPPED, reason, {}


def identity_of_row(row: ImportRow) -> Identity:
    return Identity(*row.data["identity"])


def _gained(row: ImportRow, held: Held) -> set[str]:
    """A title alone is too weak a likeness to describe an entry by."""
    if not (held.lacks and held.identity.shares_an_id(identity_of_row(row))):
        return set()
    if "gives" not in row.data:  # kept from the preview, so that adding need not typeset under its lock
        reference = reference_of(row)
        parts = {
            "title": as_text(reference.title),
            "authors": typeset_names(reference.authors),
            "abstract": as_text(reference.abstract),
        }
        row.data["gives"] = [name for name, value in parts.items() if value]
    return held.lacks.intersection(row.data["gives"])


def _fault(reference: Reference, title: str) -> str:
    if reference.arxiv_id and parse_id(reference.arxiv_id).year > timezone.now().year + 1:
        return f"{reference.arxiv_id} is not an arXiv id: its year is still to come."
    return "" if title or reference.arxiv_id or reference.doi else "It has no title, arXiv id or DOI."


def _claim(row: ImportRow, holdings: Holdings) -> None:
    reference = row.data["reference"]
    held = held_for(row, None, row.line)
    held.tags = set(reference["tags"])
    holdings.index.add(held.identity, held)
    holdings.room -= 1
    if reference["key"] and holdings.has_key(reference["key"]):
        row.reason += f" Another paper has the citation key “{reference['key']}”, so this gets a new one."
    holdings.take_key(reference["key"])


def _identify(reference: Reference) -> tuple[Identity, str]:
    title, key = as_text(reference.title), parse_id(reference.arxiv_id).key if reference.arxiv_id else None
    authors = list(map(whole_name, typeset_names(reference.authors[:_AUTHORS_KEPT])))
    return Identity(key, reference.doi, title_key(title), authors, reference.year), title


def _describe(
    row: ImportRow, reference: Reference, identity: Identity, title: str, paper: Paper | None
) -> None:
    remarks = [reference.remark, *_fit_note_and_tags(reference)]
    if paper:
        found = identity_of_paper(paper)
        identity = Identity(
            paper.id, identity.doi or found.doi, found.title_key, paper.authors[:_AUTHORS_KEPT]
        )
    row.label = title or row.label
    row.reason = " ".join(filter(None, remarks))
    row.data = {"reference": vars(reference), "identity": astuple(identity)}
    row.data |= {"paper": paper.id} if paper else {}
    row.data |= {"is_bare": True} if not (paper or title) else {}
    row.data |= {"has_tags": True} if reference.tags else {}


def _fit_note_and_tags(reference: Reference) -> list[str]:
    """Returns what had to be left out."""
    remarks = []
    if len(reference.note) > LONGEST_NOTE:
        reference.note = reference.note[:LONGEST_NOTE].strip()
        remarks.append(f"Its note is cut to the first {LONGEST_NOTE:,} characters.")
    names = list(dict.fromkeys(filter(None, map(tag_name, reference.tags))))
    reference.tags = [name for name in names if len(name) <= LONGEST_TAG][:MOST_TAGS_TYPED]
    if len(reference.tags) < len(names):
        remarks.append(f"Only {MOST_TAGS_TYPED} tags of up to {LONGEST_TAG} characters are kept.")
    return remarks


def _letters(note: str) -> str:
    """A note loses its line breaks and the shape of its quotation marks on the way through BibTeX."""
    return "".join(filter(str.isalnum, note))
