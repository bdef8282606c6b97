"""Putting a word on a market that has begun."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from datetime import date

from django.db import transaction

from market.books.locks import lock_all_words
from market.models import Mention, Tally, Usage, Word
from market.proposals.availability import check_unlisted, check_unproposed
from market.proposals.candidates import Candidate, read_candidate
from market.proposals.models import Backlog
from market.proposals.usage import Use, papers_using, settled_tallies, value_of
from market.settlements.settling import latest_settlement
from market.words.vocabulary import create_word
from papers.edition import Topic, expire_pages


@dataclass(frozen=True)
class Count:
    """A word's papers in one long window of settled listings."""

    before: date
    tallies: list[Tally]
    uses: set[Use]


def count_past(forms: Collection[str], *, before: date = date.max) -> Count:
    tallies = settled_tallies(before=before)
    return Count(before, tallies, papers_using(forms, tallies))


def lock_if_current(count: Count) -> bool:
    """Keep out settlers and counters, and say whether none got in while the count was made."""

    def revisions(tallies: list[Tally]) -> list[tuple[date, int]]:
        return [(tally.day, tally.revision) for tally in tallies]

    lock_all_words()
    return revisions(settled_tallies(before=count.before)) == revisions(count.tallies)


def list_word(*, candidate: Candidate, count: Count) -> Word:
    """Needs `lock_if_current`."""
    check_unlisted(candidate)
    valuation = value_of(count.uses, count.tallies)
    valuation.check(candidate.name)
    return open_at(valuation.opening_price, candidate, count)


def list_directly(*, name: str, other_forms: Iterable[str], record: Callable[[Word], None]) -> Word:
    """By a proposal's rules, but with no proposal. Call outside a transaction; `record` runs in it."""
    candidate = read_candidate(name, other_forms)
    while True:
        count = count_past(candidate.forms)  # slow, so before the locks
        with transaction.atomic():
            if lock_if_current(count):
                check_unproposed(candidate)
                word = list_word(candidate=candidate, count=count)
                record(word)
                return word


def open_at(price: int, candidate: Candidate, count: Count) -> Word:
    """Needs `lock_if_current`. Before any settlement there is no price, as for a new site's words."""
    latest = latest_settlement()
    word = create_word(
        name=candidate.name,
        other_forms=candidate.other_forms,
        opening_price=price if latest else 0,
        opened_after=latest.day if latest else None,
    )
    _save_past(word, count)
    # Listings that wait to settle were counted without this word. The settler counts them again.
    Tally.objects.filter(day__gt=latest.day if latest else date.min).delete()
    return word


def count_backlogs() -> None:
    """Extend new words' charts back beyond the long window, a window at a time."""
    while backlog := Backlog.objects.select_related("word").order_by("word").first():
        count = count_past(list(backlog.word.forms.values_list("text", flat=True)), before=backlog.before)
        with transaction.atomic():
            if lock_if_current(count) and Backlog.objects.filter(pk=backlog.pk, before=backlog.before):
                _save_past(backlog.word, count)


def _save_past(word: Word, count: Count) -> None:
    """Late mentions show in charts, and pay nothing."""
    mentions = [Mention(word=word, day=day, paper_id=key, is_late=True) for day, key in count.uses]
    usages = [
        Usage(word=word, tally_id=day, used_by=used_by)
        for day, used_by in Counter(day for day, _ in count.uses).items()
    ]
    # An old listing that has been counted again since the word was listed has its rows already.
    Mention.objects.bulk_create(mentions, ignore_conflicts=True)
    Usage.objects.bulk_create(usages, ignore_conflicts=True)
    if count.tallies and settled_tallies(before=count.tallies[-1].day):
        Backlog.objects.update_or_create(word=word, defaults={"before": count.tallies[-1].day})
    else:
        Backlog.objects.filter(word=word).delete()
    expire_pages(Topic.WORDS, Topic.MARKET)
