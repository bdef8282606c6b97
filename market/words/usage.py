"""How much words are used, and in which categories and fields. A paper counts under its primary category."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from django.db.models import Sum

from market.constants import WINDOW
from market.models import Mention, Tally, Usage, Word
from papers import taxonomy
from papers.caching import remember, remember_days
from papers.edition import Topic
from papers.models import Entry
from papers.records import Kind

# A word belongs to a field that gives it this share of its uses, or, so that small fields have
# words too, to one that uses it this much more than arXiv does, in enough papers not to be chance.
FIELD_SHARE = Decimal("0.25")
FIELD_LIFT = Decimal("1.5")
FIELD_PAPERS = 3


@dataclass(frozen=True)
class CategoryUse:
    category: taxonomy.Subject
    used_by: int
    papers: int

    @property
    def percent(self) -> Decimal:
        return Decimal(100 * self.used_by) / max(self.papers, self.used_by)


@dataclass(frozen=True)
class _Uses:
    papers: Counter[str]  # by category
    by_word: dict[int, Counter[str]]


def usage_per_thousand(*, listings: int) -> dict[int, Decimal]:
    """By word id, over the latest listings. A word that no paper used is left out."""

    def compute() -> dict[int, Decimal]:
        tallies = list(Tally.objects.order_by("-day")[:listings])
        papers = sum(tally.new_papers for tally in tallies)
        used = Usage.objects.filter(tally__in=tallies).values_list("word").annotate(Sum("used_by"))
        return {word: Decimal(1000 * used_by) / papers for word, used_by in used}

    return remember(("usage", listings), compute, weight=5, depends_on=[Topic.MARKET])


def categories_of(word: Word, *, limit: int) -> list[CategoryUse]:
    """Those with the most papers that use it, over the window."""
    uses = _recent_uses()
    ranked = sorted(uses.by_word.get(word.id, {}).items(), key=lambda use: (-use[1], use[0]))
    return [CategoryUse(taxonomy.subject(code), used, uses.papers[code]) for code, used in ranked[:limit]]


def words_of_field(field: str, *, through: date = date.max) -> set[int]:
    """By id, as the window that ends on a day had it."""
    return remember(
        ("words of", field, through),
        lambda: _words_where(lambda code: taxonomy.subject(code).field == field, through),
        depends_on=[Topic.MARKET],
    )


def words_of_subject(subject: taxonomy.Subject) -> set[int]:
    """By the same rule, for anything that can be watched."""
    return remember(
        ("words of", subject.code),
        lambda: _words_where(subject.categories.__contains__, date.max),
        depends_on=[Topic.MARKET],
    )


def _words_where(is_within: Callable[[str], bool], through: date) -> set[int]:
    uses = _recent_uses(through)
    codes = set(filter(is_within, uses.papers))
    usual_share = Decimal(sum(uses.papers[code] for code in codes)) / (uses.papers.total() or 1)
    words = set()
    for word, counts in uses.by_word.items():
        used_by = sum(counts[code] for code in codes & counts.keys())
        share = Decimal(used_by) / counts.total()
        if share >= FIELD_SHARE or (used_by >= FIELD_PAPERS and share >= FIELD_LIFT * usual_share):
            words.add(word)
    return words


def _recent_uses(through: date = date.max) -> _Uses:
    """A listing whose papers change is counted again, which expires the market."""
    return remember(
        ("uses by category", through), lambda: _count_uses(through), weight=100, depends_on=[Topic.MARKET]
    )


def _count_uses(through: date) -> _Uses:
    """Kept day by day, so that the first page after a new listing counts only that."""
    tallies = Tally.objects.filter(day__lte=through).order_by("-day")
    revisions = dict(tallies.values_list("day", "revision")[:WINDOW])
    by_day = remember_days(
        "uses",
        list(revisions),
        _uses_on,
        weigh=lambda uses: 50,
        depends_on=[Topic.WORDS],
        revisions=revisions,
    )
    total = _Uses(Counter(), defaultdict(Counter))
    for uses in by_day.values():
        total.papers.update(uses.papers)
        for word, counts in uses.by_word.items():
            total.by_word[word].update(counts)
    return total


def _uses_on(days: Sequence[date]) -> dict[date, _Uses]:
    found = {day: _Uses(Counter(), defaultdict(Counter)) for day in days}
    # Not a join through the papers, whose rows are large.
    entries = Entry.objects.filter(day__in=days, kind=Kind.NEW).values_list("day", "paper", "category")
    categories = {(day, paper): category for day, paper, category in entries}
    for (day, _), category in categories.items():
        found[day].papers[category] += 1
    for day, paper, word in Mention.objects.filter(day__in=days).values_list("day", "paper", "word"):
        if (day, paper) in categories:  # else it has since moved to another day
            found[day].by_word[word][categories[day, paper]] += 1
    return found
