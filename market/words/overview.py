"""Every word on the market, side by side."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal

from django.db.models import Count

from market.matching import normal_form
from market.models import Form, Holding, Word
from market.words.history import Path, recent_path, recent_paths
from market.words.usage import usage_per_thousand, words_of_field

SPANS = (1, 5, 20)  # in listings
USAGE_SPAN = 5  # one listing is too noisy to set beside a price


@dataclass(frozen=True)
class Row:
    word: Word
    path: Path
    usage: Decimal  # of every 1,000 papers
    holders: int

    @property
    def changes(self) -> list[Decimal | None]:
        return [self.path.change(self.word.price, span) for span in SPANS]


SORTS: dict[str, Callable[[Row], str | int | Decimal | None]] = {
    "word": lambda row: row.word.slug,
    "price": lambda row: row.word.price,
    "change1": lambda row: row.path.change(row.word.price, 1),
    "change5": lambda row: row.path.change(row.word.price, 5),
    "change20": lambda row: row.path.change(row.word.price, 20),
    "usage": lambda row: row.usage,
    "holders": lambda row: row.holders,
}


def market_rows(*, find: str = "", field: str = "", sort: str = "word") -> list[Row]:
    """`find` is part of any form, and also finds delisted words. A `-` before `sort` reverses it."""
    words = Word.objects.on_the_market()
    if find:
        part = normal_form(find)
        forms = Form.objects.filter(text__contains=part) if part else Form.objects.none()
        words = Word.objects.filter(id__in=forms.values("word"))
    if field:
        words = words.filter(id__in=words_of_field(field))
    paths, usage = recent_paths(), usage_per_thousand(listings=USAGE_SPAN)
    holders = dict(Holding.objects.values_list("word").annotate(holders=Count("*")))
    rows = [
        Row(word, paths.get(word.id, Path()), usage.get(word.id, Decimal(0)), holders.get(word.id, 0))
        for word in words.order_by("slug")
    ]
    value_of = SORTS[sort.removeprefix("-")]
    known = [row for row in rows if value_of(row) is not None]
    known.sort(key=lambda row: value_of(row) or 0, reverse=sort.startswith("-"))
    return known + [row for row in rows if value_of(row) is None]


def row_of(word: Word) -> Row:
    usage = usage_per_thousand(listings=USAGE_SPAN).get(word.id, Decimal(0))
    return Row(word, recent_path(word), usage, word.holdings.count())
