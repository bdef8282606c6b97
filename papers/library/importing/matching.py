"""Finding references among the site's papers: by arXiv id, or failing that by DOI or title."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from papers.display.dois import dois_in
from papers.imports.retypesetting import outdated_papers
from papers.library.identities import Identity, IdentityIndex, is_telling, title_key
from papers.library.merging import IDENTIFYING, identity_of_paper
from papers.models import Paper
from papers.search import documents, index
from papers.search.conditions import Phrase

Wanted = tuple[Identity, str]  # with its title


class SitePapers:
    """Hidden papers count as not held."""

    def find(self, wanted: Sequence[Wanted]) -> list[Paper | None]:
        papers: IdentityIndex[Paper] = IdentityIndex()
        for paper in (
            Paper.objects.visible().filter(id__in=self._candidates(wanted)).only(*IDENTIFYING).order_by("id")
        ):
            papers.add(identity_of_paper(paper), paper)
            for doi in dois_in(paper.doi)[1:]:
                papers.add(Identity(paper.id, doi), paper)
        return [
            papers.find(identity)
            if identity.paper_key or identity.doi or _is_telling(identity, title)
            else None
            for identity, title in wanted
        ]

    def _candidates(self, wanted: Sequence[Wanted]) -> set[int]:
        keys = {identity.paper_key for identity, _ in wanted if identity.paper_key}
        phrases = []
        for identity, title in wanted:
            if not identity.paper_key:
                keys.update(*(self._not_yet_indexed.get(name, []) for name in identity.names))
                phrases += [Phrase((documents.title_key(title),))] if title else []
                phrases += [_doi_phrase(identity.doi)] if identity.doi else []
        return keys | index.keys_with_any(phrases)

    @cached_property
    def _not_yet_indexed(self) -> dict[object, list[int]]:
        """For a while after an upgrade, the search index lacks some papers' DOIs and whole titles."""
        keys: dict[object, list[int]] = defaultdict(list)
        for key, title, doi in outdated_papers().values_list("id", "title_text", "doi").iterator(5000):
            for name in (title_key(title), *dois_in(doi.lower())):
                keys[name].append(key)
        return keys


def _is_telling(identity: Identity, title: str) -> bool:
    return is_telling(title, list(identity.authors))


def _doi_phrase(doi: str) -> Phrase:
    *words, _end_of_note = documents.with_notes("", doi).split()
    return Phrase(tuple(words))
