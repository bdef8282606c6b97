"""Settling listings: once each, in date order, all or nothing."""

from datetime import date

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from market import pricing
from market.announcements import first_awaited
from market.books.ledger import has_play_begun
from market.books.locks import lock_all_words
from market.constants import WINDOW
from market.models import Settlement, Tally, Word, WordPrice
from market.settlements.counting import count_listings
from market.settlements.deciding import PhraseCounter, settle_calls
from market.settlements.payouts import pay_and_value_players
from papers.edition import Topic, current_edition, expire_pages
from papers.models import Listing
from peerrev.core.progress import progress_bar


def latest_settlement() -> Settlement | None:
    return Settlement.objects.order_by("-day").first()


def unsettled_listings(latest: Settlement | None) -> QuerySet[Listing]:
    """The complete listings that are still to settle, oldest first."""
    return Listing.objects.filter(
        state=Listing.State.COMPLETE, day__gt=latest.day if latest else date.min
    ).order_by("day")


def is_a_listing_pending(latest: Settlement) -> bool:
    """Unsettled, or still arriving: the papers of either can be read already. Every trade asks this."""
    pending = [Listing.State.COMPLETE, Listing.State.INCOMPLETE]
    return Listing.objects.filter(state__in=pending, day__gt=latest.day).exists()


def settle_listings() -> list[Settlement]:
    """Settle whatever is due. Safe to run twice, or from two processes."""
    if days_to_replay(latest_settlement()):
        _rewind()
    count_listings()
    settled = []
    with progress_bar(
        "Settling", total=lambda: unsettled_listings(latest_settlement()).count(), unit="listing"
    ) as advance:
        while listing := _next_listing():
            if settlement := _settle(listing):
                settled.append(settlement)
                advance(1)
            else:
                count_listings()  # it changed since it was counted
    return settled


def days_to_replay(latest: Settlement | None) -> set[date]:
    """Until play begins, prices follow from the complete listings alone, in whatever order they came."""
    if latest is None or has_play_begun():
        return set()
    complete = Listing.objects.filter(state=Listing.State.COMPLETE, day__lte=latest.day)
    same = {"day": OuterRef("day"), "revision": OuterRef("revision")}
    return {
        *complete.filter(~Exists(Settlement.objects.filter(**same))).values_list("day", flat=True),
        *Settlement.objects.filter(~Exists(complete.filter(**same))).values_list("day", flat=True),
    }


def _next_listing() -> Listing | None:
    """Once play has begun, a day passed over could never settle, so a live site waits for it."""
    latest = latest_settlement()
    listing = unsettled_listings(latest).first()
    if listing and (live_since := current_edition().live_since) and has_play_begun():
        awaited = first_awaited(latest=latest, live_since=live_since, through=listing.day)
        # Read again: an earlier day may have stopped being awaited because it has just been completed.
        return None if awaited or listing != unsettled_listings(latest).first() else listing
    return listing


@transaction.atomic
def _rewind() -> None:
    words = lock_all_words()  # the first trade must not land on prices that are being taken back
    changed = days_to_replay(latest_settlement())
    if not changed:
        return
    Settlement.objects.filter(day__gte=min(changed)).delete()
    Tally.objects.filter(day__in=changed).delete()
    prices = dict(WordPrice.objects.filter(settlement=latest_settlement()).values_list("word", "price"))
    for word in words:
        word.price = prices.get(word.id, word.opening_price)
    Word.objects.bulk_update(words, ["price"])
    expire_pages(Topic.MARKET)


def _settle(listing: Listing) -> Settlement | None:
    """Nothing, if it has changed since it was counted, or is no longer the next."""
    phrases = PhraseCounter(listing.day)
    phrases.count_open_phrases()  # slow, so before the locks
    with transaction.atomic():
        words = lock_all_words()
        due = _next_listing()
        if due is None or (due.day, due.revision) != (listing.day, listing.revision):
            return None
        tally = Tally.objects.filter(day=listing.day, revision=listing.revision).first()
        return _record(tally, words, phrases) if tally else None


def _record(tally: Tally, words: list[Word], phrases: PhraseCounter) -> Settlement:
    earlier = Settlement.objects.order_by("-day").values_list("new_papers", flat=True)[: WINDOW - 1]
    settlement = Settlement.objects.create(
        day=tally.day,
        revision=tally.revision,
        new_papers=tally.new_papers,
        window_papers=tally.new_papers + sum(earlier),
    )
    _move_prices(settlement, words, dict(tally.usages.values_list("word", "used_by")))
    settle_calls(settlement, phrases)  # first, so that worths include the winnings
    pay_and_value_players(settlement)
    expire_pages(Topic.MARKET)
    return settlement


def _move_prices(settlement: Settlement, words: list[Word], usage: dict[int, int]) -> None:
    WordPrice.objects.bulk_create(
        WordPrice(
            word=word,
            settlement=settlement,
            used_by=usage.get(word.id, 0),
            price_before=word.price,
            price=pricing.settled_price(
                word.price,
                used_by=usage.get(word.id, 0),
                new_papers=settlement.new_papers,
                window_papers=settlement.window_papers,
            ),
        )
        for word in words
        if word.state != Word.State.DELISTED and (word.opened_after or date.min) < settlement.day
    )
    new_price = settlement.prices.filter(word=OuterRef("id")).values("price")
    Word.objects.filter(Exists(new_price)).update(price=new_price)
