"""Counting which new papers of each complete listing use which words."""

from collections import Counter
from datetime import date

from django.db import transaction
from django.db.models import Exists, OuterRef

from market.locks import lock_all_words
from market.matching import Matcher
from market.models import Form, Mention, Settlement, Tally, Usage, Word
from papers.edition import expire_pages
from papers.models import Listing, Paper


def count_listings() -> None:
    """Count every complete listing that is uncounted, or has gained or lost papers since it was counted."""
    counted = Tally.objects.filter(day=OuterRef("day"), revision=OuterRef("revision"))
    due = Listing.objects.filter(~Exists(counted), state=Listing.State.COMPLETE).order_by("day")
    while listing := due.first():
        _count(listing)


def find_mentions(day: date, word_ids: set[int]) -> tuple[int, list[Mention]]:
    """The number of new papers on a day, and their unsaved mentions of some words."""
    forms = Form.objects.filter(word__in=word_ids).values_list("text", "word_id")
    matcher = Matcher({text: str(word_id) for text, word_id in forms})
    abstracts = list(Paper.objects.countable().filter(day=day).values_list("id", "abstract_html"))
    mentions = [
        Mention(word_id=int(word_id), day=day, paper_id=key)
        for key, html in abstracts
        for word_id in matcher.words_in(html)
    ]
    return len(abstracts), mentions


def save_mentions(tally: Tally, word_ids: set[int], mentions: list[Mention]) -> None:
    """Replace some words' counts on a day. What a settlement counted stays. Needs all words locked."""
    if Settlement.objects.filter(day=tally.day).exists():
        for mention in mentions:
            mention.is_late = True
    else:
        Mention.objects.filter(day=tally.day, word__in=word_ids).delete()
        # A replay settles days again, but never for a word that was listed after them.
        listed_later = set(Word.objects.filter(opened_after__gte=tally.day).values_list("id", flat=True))
        for mention in mentions:
            mention.is_late = mention.word_id in listed_later
    Mention.objects.bulk_create(mentions, ignore_conflicts=True)
    Usage.objects.filter(tally=tally, word__in=word_ids).delete()
    counts = Counter(mention.word_id for mention in mentions)
    Usage.objects.bulk_create(Usage(word_id=word, tally=tally, used_by=used) for word, used in counts.items())


def _count(listing: Listing) -> None:
    def words_on_the_market() -> set[int]:
        return set(Word.objects.on_the_market().values_list("id", flat=True))

    word_ids = words_on_the_market()
    new_papers, mentions = find_mentions(listing.day, word_ids)  # slow, so before the locks
    with transaction.atomic():
        lock_all_words()
        is_current = Listing.objects.filter(day=listing.day, revision=listing.revision).exists()
        is_counted = Tally.objects.filter(day=listing.day, revision=listing.revision).exists()
        if is_current and not is_counted and word_ids == words_on_the_market():
            counts = {"revision": listing.revision, "new_papers": new_papers}
            tally, _ = Tally.objects.update_or_create(day=listing.day, defaults=counts)
            save_mentions(tally, word_ids, mentions)
            expire_pages()
