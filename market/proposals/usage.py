"""Counting a word that is not listed in the listings that have settled, and the price that follows."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from django.db.models import Q

from market.amounts import show_price, to_price
from market.constants import LOWEST_BUYING_PRICE, WINDOW
from market.matching import Matcher
from market.models import Settlement, Tally
from market.proposals.refusals import TooRare
from papers.models import Listing, Paper

LONG_WINDOW = 60  # listings; with the short one alone, proposers would pick words in a lull
MOST_PIECES = 12  # with more, the matcher reads every abstract sooner than the database narrows them

Use = tuple[date, int]  # a listing, and a paper that was new in it


@dataclass(frozen=True)
class Rate:
    listings: int
    new_papers: int
    used_by: int

    @property
    def per_thousand(self) -> Decimal:
        return Decimal(1000 * self.used_by) / self.new_papers if self.new_papers else Decimal(0)


@dataclass(frozen=True)
class Valuation:
    short: Rate
    long: Rate

    @property
    def opening_price(self) -> int:
        return to_price(max(self.short.per_thousand, self.long.per_thousand))

    def check(self, name: str) -> None:
        if not self.long.listings:
            raise TooRare("No listing has settled yet, so no word can be priced. Try again after the first.")
        if self.opening_price < LOWEST_BUYING_PRICE:
            usage = show_price(min(self.opening_price, to_price("0.99")))  # never rounded up to enough
            raise TooRare(
                f"“{name}” is used by {usage} in 1,000 new papers, and a word needs at least 1 to be listed."
            )


def settled_tallies(*, before: date = date.max) -> list[Tally]:
    """The long window, newest first."""
    latest = Settlement.objects.order_by("-day").values("day")[:1]
    complete = Listing.objects.filter(state=Listing.State.COMPLETE).values("day")
    tallies = Tally.objects.filter(day__lte=latest, day__lt=before, day__in=complete)
    return list(tallies.order_by("-day")[:LONG_WINDOW])


def value_of(uses: Collection[Use], tallies: list[Tally]) -> Valuation:
    def rate(window: list[Tally]) -> Rate:
        days = {tally.day for tally in window}
        return Rate(len(days), sum(tally.new_papers for tally in window), sum(day in days for day, _ in uses))

    return Valuation(rate(tallies[:WINDOW]), rate(tallies))


def find_uses(forms: Collection[str], tallies: list[Tally]) -> dict[str, set[Use]]:
    """By form. Slow, so never under a lock. The database narrows the papers down, and the matcher decides."""
    matcher = Matcher({form: form for form in forms})
    papers = Paper.objects.countable().filter(_might_use(forms), day__in=[tally.day for tally in tallies])
    uses: dict[str, set[Use]] = {form: set() for form in forms}
    for day, key, html in papers.values_list("day", "id", "abstract_html").iterator():
        assert day is not None
        for form in matcher.words_in(html):
            uses[form].add((day, key))
    return uses


def papers_using(forms: Collection[str], tallies: list[Tally]) -> set[Use]:
    return set[Use]().union(*find_uses(forms, tallies).values())


def _might_use(forms: Collection[str]) -> Q:
    """Pieces of the forms, of which a paper must have one. SQLite ignores letter case only in ASCII."""
    pieces = {max(re.findall(r"[a-z0-9]*", form), key=len)[:-1] for form in forms}
    condition = Q()
    if len(pieces) > MOST_PIECES:
        return condition
    for piece in pieces:
        if not any(other in piece for other in pieces - {piece}):
            condition |= Q(abstract_text__icontains=piece)
    return condition
