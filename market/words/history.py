"""What settlements have done to words."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from django.db.models import QuerySet

from market import pricing
from market.amounts import as_price, percent_change
from market.charts import Reading
from market.constants import WINDOW
from market.models import Mention, Settlement, Tally, Usage, Word, WordPrice
from papers.caching import remember
from papers.edition import Topic
from papers.models import Paper, visible


@dataclass(frozen=True)
class Point:
    """A word at one settlement."""

    day: date
    price: int
    used_by: int
    new_papers: int
    window_papers: int

    @property
    def per_thousand(self) -> Decimal:
        return Decimal(1000 * self.used_by) / self.new_papers


@dataclass(frozen=True)
class Path:
    """A word's latest settlements, oldest first."""

    points: tuple[Point, ...] = ()
    before_listing: tuple[Point, ...] = ()  # for a new word: its use in the window before it had a price

    @property
    def latest(self) -> Point | None:
        return self.points[-1] if self.points else None

    @property
    def latest_use(self) -> Point | None:
        return self.latest or (self.before_listing[-1] if self.before_listing else None)

    def change(self, price: int, listings: int = 1) -> Decimal | None:
        """In per cent, from the settlement that many before the latest, or a new word's opening price."""
        points = self.before_listing[-1:] + self.points
        return percent_change(points[-1 - listings].price, price) if len(points) > listings else None

    def expected_royalty(self, shares: int) -> int:
        """For an average listing, if the word is used as it was over the window."""
        window = (self.before_listing + self.points)[-WINDOW:]
        if not window:
            return 0
        used_by = sum(point.used_by for point in window)
        return pricing.royalty(shares, used_by=used_by, window_papers=window[-1].window_papers * len(window))


def recent_paths() -> dict[int, Path]:
    """By word id: the window's settlements, and the one before them."""
    return remember("paths", _recent_paths, weight=100, depends_on=[Topic.MARKET])


def recent_path(word: Word) -> Path:
    return recent_paths().get(word.id, Path())


def _recent_paths() -> dict[int, Path]:
    settlements = {
        settlement.id: settlement for settlement in Settlement.objects.order_by("-day")[: WINDOW + 1]
    }
    prices = WordPrice.objects.filter(settlement__in=settlements).order_by("settlement_id")
    points: dict[int, list[Point]] = {}
    for word, settlement_id, price, used_by in prices.values_list("word", "settlement", "price", "used_by"):
        settled = settlements[settlement_id]
        point = Point(settled.day, price, used_by, settled.new_papers, settled.window_papers)
        points.setdefault(word, []).append(point)
    before = _uses_before_listing(list(reversed(settlements.values())))
    return {word: Path(tuple(points.get(word, ())), before.get(word, ())) for word in {*points, *before}}


def _uses_before_listing(settlements: list[Settlement]) -> dict[int, tuple[Point, ...]]:
    """By word id, for the words that were listed after some of these settlements."""
    new_words = list(Word.objects.filter(opened_after__gte=settlements[0].day)) if settlements else []
    usages = Usage.objects.filter(word__in=new_words, tally__in=[settled.day for settled in settlements])
    used = {(word, day): used_by for word, day, used_by in usages.values_list("word", "tally", "used_by")}
    return {
        word.id: tuple(
            Point(
                each.day,
                word.opening_price,
                used.get((word.id, each.day), 0),
                each.new_papers,
                each.window_papers,
            )
            for each in settlements
            if each.day <= (word.opened_after or date.min)
        )
        for word in new_words
    }


def price_history(word: Word, *, listings: int | None = None) -> list[Reading]:
    """Settled prices, oldest first, and the price now where trading has moved it since."""
    settled = list(word.prices.order_by("-settlement_id").values_list("settlement__day", "price")[:listings])
    readings = [Reading(day, as_price(price)) for day, price in reversed(settled)]
    if word.price and word.state != Word.State.DELISTED and (not settled or settled[0][1] != word.price):
        readings.append(Reading(None, as_price(word.price)))
    return readings


def usage_history(word: Word, *, listings: int | None = None) -> list[Reading]:
    """Uses in every 1,000 new papers as bars, under the settled price. Late papers count here too."""
    used = dict(word.usages.values_list("tally", "used_by"))
    prices = dict(word.prices.values_list("settlement__day", "price"))
    tallies = Tally.objects.filter(new_papers__gt=0).order_by("-day")
    if word.state == Word.State.DELISTED:  # it has not been counted since
        tallies = tallies.filter(day__lte=max([*prices, *used], default=date.min))
    return [
        Reading(
            day,
            line=as_price(prices[day]) if day in prices else None,
            bar=Decimal(1000 * used.get(day, 0)) / papers,
        )
        for day, papers in reversed(list(tallies.values_list("day", "new_papers")[:listings]))
    ]


def papers_that_paid(word: Word, *, limit: int) -> list[Paper]:
    """The latest visible papers that a settlement counted for a word."""
    counted = Mention.objects.filter(word=word, is_late=False, day__in=word.prices.values("settlement__day"))
    return _latest_papers(counted, limit)


def papers_before_listing(word: Word, *, limit: int) -> list[Paper]:
    """The latest visible papers that used a word before it came on the market. They paid nothing."""
    return (
        _latest_papers(word.mentions.filter(day__lte=word.opened_after), limit) if word.opened_after else []
    )


def _latest_papers(mentions: QuerySet[Mention], limit: int) -> list[Paper]:
    newest = visible(mentions).select_related("paper").order_by("-day", "-paper_id")
    return [mention.paper for mention in newest[:limit]]
