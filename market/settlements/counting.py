"""Counting which new papers of each complete listing use which words."""

from collections import Counter
from datetime import date

from django.db import transaction
from django.db.models import Exists, OuterRef

from market.books.locks import lock_all_words
from market.matching import Matcher
from market.models import Form, Mention, Settlement, Tally, Usage, Word
from papers.edition import Topic, expire_pages
from papers.models import Listing, Paper
from peerrev.core.bulk_insert import insert_rows
from peerrev.core.progress import progress_bar

Use = tuple[int, int]  # a word's id and a paper's


def count_listings() -> None:
    """Count every complete listing that is uncounted, or has gained or lost papers since it was counted."""
    counted = Tally.objects.filter(day=OuterRef("day"), revision=OuterRef("revision"))
    due = Listing.objects.filter(~Exists(counted), state=Listing.State.COMPLETE).order_by("day")
    with progress_bar("Counting words", total=due.count, unit="listing") as advance:
        while listing := due.first():
            _count(listing)
            advance(1)


def _find_uses(day: date, word_ids: set[int]) -> tuple[int, set[Use]]:
    """The number of new papers on a day, and their uses of some words."""
    forms = Form.objects.filter(word__in=word_ids).values_list("text", "word_id")
    matcher = Matcher({text: str(word_id) for text, word_id in forms})
    abstracts = list(Paper.objects.countable().filter(day=day).values_list("id", "abstract_html"))
    return len(abstracts), {(int(word), key) for key, html in abstracts for word in matcher.words_in(html)}


def _save_uses(tally: Tally, word_ids: set[int], uses: set[Use]) -> None:
    """Replace some words' counts on a day. What a settlement counted stays. Needs all words locked."""
    stored = Mention.objects.filter(day=tally.day, word__in=word_ids)
    if Settlement.objects.filter(day=tally.day).exists():
        new, late = uses - set(stored.values_list("word", "paper")), word_ids
    else:
        stored.delete()
        # A replay settles days again, but never for a word that was listed after them.
        new, late = uses, set(Word.objects.filter(opened_after__gte=tally.day).values_list("id", flat=True))
    day = tally.day.isoformat()
    mentions = [
        {"word_id": word, "day": day, "paper_id": key, "is_late": word in late} for word, key in sorted(new)
    ]
    insert_rows(Mention, mentions)
    Usage.objects.filter(tally=tally, word__in=word_ids).delete()
    counts = Counter(word for word, _ in uses)
    insert_rows(Usage, [{"word_id": word, "tally_id": day, "used_by": used} for word, used in counts.items()])


def _count(listing: Listing) -> None:
    def words_on_the_market() -> set[int]:
        return set(Word.objects.on_the_market().values_list("id", flat=True))

    word_ids = words_on_the_market()
    new_papers, uses = _find_uses(listing.day, word_ids)  # slow, so before the locks
    with transaction.atomic():
        lock_all_words()
        is_current = Listing.objects.filter(day=listing.day, revision=listing.revision).exists()
        is_counted = Tally.objects.filter(day=listing.day, revision=listing.revision).exists()
        if is_current and not is_counted and word_ids == words_on_the_market():
            counts = {"revision": listing.revision, "new_papers": new_papers}
            tally, _ = Tally.objects.update_or_create(day=listing.day, defaults=counts)
            _save_uses(tally, word_ids, uses)
            expire_pages(Topic.MARKET)
