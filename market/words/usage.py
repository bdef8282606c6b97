"""How much words are used, and in which categories and fields. A paper counts under its primary category."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import partial

from django.db.models import Sum

from market.constants import WINDOW
from market.models import Mention, Tally, Usage, Word
from papers import taxonomy
from papers.caching import remember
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
    """Day by day, so that the first page after a new listing counts only that."""
    papers: Counter[str] = Counter()
    by_word: dict[int, Counter[str]] = defaultdict(Counter)
    for tally in Tally.objects.filter(day__lte=through).order_by("-day")[:WINDOW]:
        key, topics = ("uses on", tally.day, tally.revision), (tally.day, Topic.WORDS)
        uses = remember(key, partial(_uses_on, tally.day), weight=50, depends_on=topics)
        papers.update(uses.papers)
        for word, counts in uses.by_word.items():
            by_word[word].update(counts)
    return _Uses(papers, dict(by_word))


def _uses_on(day: date) -> _Uses:
    # Not a join through the papers, whose rows are large.
    categories = dict(Entry.objects.filter(day=day, kind=Kind.NEW).values_list("paper", "category"))
    by_word: dict[int, Counter[str]] = defaultdict(Counter)
    for word, paper in Mention.objects.filter(day=day).values_list("word", "paper"):
        if paper in categories:  # else it has since moved to another day
            by_word[word][categories[paper]] += 1
    return _Uses(Counter(categories.values()), dict(by_word))
