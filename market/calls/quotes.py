"""Quoting a phrase: where it is measured, and the house's line there."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from market import call_terms
from market.call_lengths import call_lengths
from market.calls import lines, refusals
from market.models import CalledPhrase
from papers.caching import remember
from papers.edition import Topic
from papers.imports.retypesetting import outdated_papers
from papers.models import Paper
from papers.phrases.counting import points_by_archive
from papers.phrases.days import complete_days
from papers.phrases.points import Point, pooled
from papers.phrases.subjects import archive_of
from papers.search.phrases import AbstractPhrase, Abstracts, read_phrase


@dataclass(frozen=True)
class Quote:
    phrase: AbstractPhrase
    archive: str
    history: list[Point]  # in that archive, oldest first
    line: int

    @property
    def per_thousand(self) -> Decimal:
        return call_terms.as_line(self.line)

    @property
    def papers_expected(self) -> int:
        return lines.papers_expected(self.history, listings=call_lengths().run)

    @property
    def fewest_for_over(self) -> int:
        return call_terms.fewest_for_over(line=self.line, of=self.papers_expected)

    @property
    def most_for_under(self) -> int:
        return call_terms.most_for_under(line=self.line, of=self.papers_expected)


class _History(NamedTuple):
    days: list[date]
    is_reindexing: bool
    hidden: Abstracts
    hidden_places: dict[int, tuple[str, date]]  # each hidden paper's archive and day


def quote_phrase(phrase: AbstractPhrase) -> Quote:
    """Or a `NoLine`, which says why. Outside a GET, quote inside `using_cache`, or each reads 60 listings."""
    _, least_listings, least_papers = call_lengths()
    history = remember("calls' history", _read_history, weight=10, depends_on=[Topic.PAPERS])
    if len(history.days) < least_listings:
        raise refusals.TooFewListings(listings=len(history.days), needed=least_listings)
    if history.is_reindexing:
        raise refusals.Reindexing("Papers are being indexed again after an upgrade. Try in a few minutes.")
    check_not_blocked(phrase)
    archive, points = remember(
        ("home archive", phrase.key), lambda: _at_home(phrase, history), weight=2, depends_on=[Topic.PAPERS]
    )
    papers = pooled(points).papers if archive else 0
    if archive is None or papers < least_papers:
        raise refusals.PhraseTooRare(
            text=phrase.text, archive=archive, papers=papers, needed=least_papers, listings=len(history.days)
        )
    return Quote(phrase, archive, points, lines.line_of(points))


def quote_or_none(phrase: AbstractPhrase) -> Quote | None:
    try:
        return quote_phrase(phrase)
    except refusals.NoLine:
        return None


def check_not_blocked(phrase: AbstractPhrase) -> None:
    def blocked() -> set[AbstractPhrase]:
        return {read_phrase(row.text) for row in CalledPhrase.objects.filter(is_blocked=True)}

    if phrase in remember("blocked phrases", blocked, depends_on=[Topic.MARKET]):
        raise refusals.PhraseBlocked("A moderator has closed this phrase to calls.")


def _read_history() -> _History:
    days = complete_days()[-lines.HISTORY :]
    since = days[0] if days else date.max
    hidden = Paper.objects.countable().hidden().only("day", "categories", "search_text")
    papers = [paper for paper in hidden if paper.day in days]
    return _History(
        days,
        outdated_papers().filter(day__gte=since).exists(),
        Abstracts({paper.id: paper.search_text for paper in papers}),
        {paper.id: (archive_of(paper.primary_category), paper.day) for paper in papers if paper.day},
    )


def _at_home(phrase: AbstractPhrase, history: _History) -> tuple[str | None, list[Point]]:
    """Charts leave hidden papers out. They are put back here, since moderation must not move a line."""
    by_archive = defaultdict(
        lambda: [Point(day, 0, 0) for day in history.days], points_by_archive(phrase, history.days)
    )
    using = history.hidden.using(phrase)
    for key, (archive, day) in history.hidden_places.items():
        points, place = by_archive[archive], history.days.index(day)
        points[place] = Point(day, points[place].papers + (key in using), points[place].of + 1)
    home = lines.home_archive(by_archive)
    return home, by_archive[home] if home else []
