"""What a paper's page says of it beyond its text: versions, DOIs, and tags for reference managers."""

from dataclasses import dataclass
from datetime import UTC, date, datetime
from urllib.parse import quote

from django.conf import settings

from papers import typesetting
from papers.display.dois import dois_in
from papers.ids import parse_id
from papers.models import Paper
from papers.search.names import surname_first


@dataclass(frozen=True)
class VersionLink:
    number: int
    submitted: date | None
    url: str | None


def versions_of(paper: Paper) -> list[VersionLink]:
    """Latest first. A feed gives only the latest number, so dates may be missing."""
    submitted = {
        version["number"]: datetime.fromisoformat(version["submitted"]).astimezone(UTC).date()
        for version in paper.versions
    }
    return [
        VersionLink(number, submitted.get(number), paper.arxiv_url and f"{paper.arxiv_url}v{number}")
        for number in range(paper.version, 0, -1)
    ]


def doi_links(paper: Paper) -> dict[str, str | None]:
    """Text that is no DOI is shown, and not linked."""
    dois = dois_in(paper.doi)
    if not dois or settings.SAMPLE:
        return {paper.doi: None} if paper.doi else {}
    return {doi: f"https://doi.org/{quote(doi)}" for doi in dois}


def note_html(text: str) -> str:
    """Comments and journal references hold TeX too."""
    return typesetting.typeset(text, links=not settings.SAMPLE).html


def citation_tags(paper: Paper) -> list[tuple[str, str]]:
    """Highwire Press tags, as Zotero's Embedded Metadata translator reads them."""
    authors = [surname_first(name) for name in paper.authors]
    if len(authors) == 1 and all(" " in part for part in authors[0].split(", ")) and "," in authors[0]:
        authors[0] += ";"  # or Zotero takes a lone "van der Berg, Piet Jan" for two people
    tags = [
        ("z:itemType", "preprint"),  # Zotero's own; Highwire has no tag for one
        ("citation_title", paper.title_text),
        *(("citation_author", name) for name in authors),
        ("citation_date", _first_appeared(paper)),
        ("citation_abstract", paper.abstract_text),
    ]
    if paper.arxiv_url and paper.pdf_url:
        published = dois_in(paper.doi)
        tags += [
            ("citation_publisher", "arXiv"),
            ("citation_arxiv_id", paper.arxiv_id),
            ("citation_technical_report_number", f"arXiv:{paper.arxiv_id}"),
            ("citation_doi", published[0] if published else f"10.48550/arXiv.{paper.arxiv_id}"),
            ("citation_public_url", paper.arxiv_url),
        ]
        if not paper.is_withdrawn:  # a withdrawn version has no PDF
            tags.append(("citation_pdf_url", paper.pdf_url))
    return tags


def _first_appeared(paper: Paper) -> str:
    if day := versions_of(paper)[-1].submitted or paper.day:
        return f"{day:%Y/%m/%d}"
    arxiv_id = parse_id(paper.arxiv_id)
    return f"{arxiv_id.year}/{arxiv_id.month:02d}"
