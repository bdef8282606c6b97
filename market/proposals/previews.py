"""What a word would be on the market, for its proposer and for the moderator."""

from collections.abc import Iterable
from dataclasses import dataclass

from market.matching import Matcher
from market.models import Tally, Word
from market.proposals import availability
from market.proposals.candidates import MAX_OTHER_FORMS, Candidate, fault_in, read_candidate
from market.proposals.models import Proposal, preview_url
from market.proposals.refusals import TooRare
from market.proposals.spellings import plurals, variants
from market.proposals.usage import Use, Valuation, find_uses, settled_tallies, value_of
from papers.caching import remember
from papers.models import Paper

EXAMPLES = 5


@dataclass(frozen=True)
class Example:
    paper: Paper
    abstract_html: str  # with the word in <mark>


@dataclass(frozen=True)
class Suggestion:
    form: str
    used_by: int
    url: str  # of the preview with this form added


@dataclass(frozen=True)
class Preview:
    candidate: Candidate
    valuation: Valuation
    papers_by_form: dict[str, int]
    suggestions: list[Suggestion]  # free variants that authors really use
    examples: list[Example]
    similar_words: list[Word]
    obstacle: str | None  # why it could not be listed now


def preview(*, name: str, other_forms: Iterable[str] = ()) -> Preview:
    """Raises a Refusal for a word that is malformed or taken. One that is too rare has an `obstacle`."""
    candidate = read_candidate(name, other_forms)
    availability.check_unlisted(candidate)
    availability.check_unproposed(candidate)
    return _preview(candidate)


def preview_proposal(proposal: Proposal) -> Preview:
    """Today's figures for a proposal that has been made."""
    return _preview(proposal.candidate)


def with_plurals(*, name: str, other_forms: Iterable[str] = ()) -> list[str]:
    """The other forms, and those of the word's plurals that authors use and that no other word has."""
    candidate = read_candidate(name, other_forms)
    by_form = _uses_by_form(candidate, settled_tallies())
    used = {plural for form in candidate.forms for plural in plurals(form) if by_form.get(plural)}
    free = used - set(candidate.forms) - availability.taken_among(used, except_by=candidate.form)
    return [*candidate.other_forms, *sorted(free)][:MAX_OTHER_FORMS]


def _uses_by_form(candidate: Candidate, tallies: list[Tally]) -> dict[str, set[Use]]:
    """Of its forms, and of all that it might have."""
    possible = {text for text in variants(candidate.form) if fault_in(text) is None}
    searched = frozenset({*candidate.forms, *possible})
    return remember(("uses", searched), lambda: find_uses(searched, tallies), weight=400)


def _preview(candidate: Candidate) -> Preview:
    tallies = settled_tallies()
    by_form = _uses_by_form(candidate, tallies)
    uses = set[Use]().union(*(by_form[form] for form in candidate.forms))
    free = by_form.keys() - set(candidate.forms) - availability.taken_among(by_form)
    valuation = value_of(uses, tallies)
    try:
        valuation.check(candidate.name)
        obstacle = None
    except TooRare as refusal:
        obstacle = str(refusal)
    return Preview(
        candidate=candidate,
        valuation=valuation,
        papers_by_form={form: len(by_form[form]) for form in candidate.forms},
        suggestions=[
            Suggestion(form, len(by_form[form]), preview_url(candidate.name, [*candidate.other_forms, form]))
            for form in sorted(free, key=lambda form: (-len(by_form[form]), form))
            if by_form[form]
        ],
        examples=_examples(candidate, uses),
        similar_words=availability.similar_words(candidate),
        obstacle=obstacle,
    )


def _examples(candidate: Candidate, uses: set[Use]) -> list[Example]:
    newest = [key for _, key in sorted(uses, reverse=True)[: 10 * EXAMPLES]]
    papers = Paper.objects.visible().filter(id__in=newest).order_by("-day", "-id")[:EXAMPLES]
    matcher = Matcher(dict.fromkeys(candidate.forms, candidate.form))
    return [
        Example(paper, matcher.highlight(paper.abstract_html, lambda *_: "<mark>", closing_tag="</mark>"))
        for paper in papers
    ]
