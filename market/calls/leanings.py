"""Phrases that a reader may have a view on, from her watches, her interests and her library."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from accounts.models import User
from market.calls.ideas import ideas
from papers import taxonomy
from papers.caching import remember
from papers.edition import Topic
from papers.library.models import OwnEntry, SavedPaper
from papers.models import Paper
from papers.phrases.asking import read_one_phrase
from papers.phrases.questions import question_for_search
from papers.phrases.subjects import archive_of
from papers.picks.models import Interest, Rating
from papers.reading.models import Watch
from papers.search.documents import search_text
from papers.search.errors import InvalidQuery
from papers.search.phrases import AbstractPhrase, Abstracts

PAPERS_READ = 60  # her latest, of each kind

# The weight of each sign of interest
TYPED = 5
WATCHED_CATEGORY = 2
READ_CATEGORY = 1.5  # if all her papers are of it
WATCHED_ARCHIVE = 1
IN_A_PAPER = 1  # which may only mention it; two papers are worth nearly a watched category
NEARBY = 0.3


class Leaning(NamedTuple):
    phrase: AbstractPhrase
    weight: float
    reason: str
    shared_archive: str = ""  # for one that is not of her categories, but only of their archive


def leanings_of(user: User) -> list[Leaning]:
    """In no order, and a phrase may come several times."""
    interests = list(Interest.objects.filter(user=user))
    set_aside = {key for each in interests if each.state != Interest.State.ACTIVE for key in each.members}
    found = [*_from_library(user, set_aside)]
    for interest in interests:
        if interest.state == Interest.State.ACTIVE:
            found += _from_interest(interest)
    for watch in Watch.objects.filter(user=user):
        if subject := watch.subject:
            weight = WATCHED_CATEGORY if len(subject.categories) == 1 else WATCHED_ARCHIVE
            found += _from_subject(subject, weight, f"You watch {subject.name}")
        elif question := question_for_search(watch.value):
            found.append(Leaning(question.phrases[0], TYPED, "You watch a search for it"))
    return found


def _from_interest(interest: Interest) -> Iterator[Leaning]:
    """What she typed, whole if it is short, and the ideas that it names."""
    typed = [text for text in (interest.given_name, interest.description) if text]
    named = Abstracts({0: search_text(title="", abstract=". ".join(typed), authors=[])}) if typed else None
    phrases = [idea for idea in ideas().all if named.using(idea)] if named else []
    with suppress(InvalidQuery):
        phrases.append(read_one_phrase(interest.description))
    return (Leaning(phrase, TYPED, "One of your interests") for phrase in phrases)


def _from_subject(subject: taxonomy.Subject, weight: float, reason: str) -> Iterator[Leaning]:
    archives = set(map(archive_of, subject.categories))
    for code, row in ideas().by_category.items():
        for place, idea in enumerate(row):
            fading = 1 - 0.4 * place / len(row)
            if code in subject.categories:
                yield Leaning(idea, weight * fading, reason)
            elif (archive := archive_of(code)) in archives:
                yield Leaning(
                    idea, NEARBY * fading, f"Elsewhere in {taxonomy.subject(archive).name}", archive
                )


def _from_library(user: User, set_aside: set[int]) -> list[Leaning]:
    """As picks do, this takes More for a save, and leaves out the papers of paused and removed interests."""
    ratings = Rating.objects.filter(user=user).order_by("-id").values_list("paper", "value")[:PAPERS_READ]
    saved = SavedPaper.objects.filter(user=user).order_by("-id").values_list("paper", flat=True)[:PAPERS_READ]
    liked = dict.fromkeys(saved, 1) | dict(ratings)
    keys = frozenset(key for key, value in liked.items() if value > 0) - set_aside
    own = OwnEntry.objects.filter(user=user).order_by("-id").values_list("id", "paper_key")[:PAPERS_READ]
    entries = frozenset(entry for entry, key in own if (key or -entry) not in set_aside)
    return remember(
        ("leanings", keys, entries), lambda: list(_read(keys, entries)), weight=10, depends_on=[Topic.PAPERS]
    )


def _read(keys: frozenset[int], entries: frozenset[int]) -> Iterator[Leaning]:
    papers = Paper.objects.visible().filter(id__in=keys).values_list("search_text", "categories")
    own = OwnEntry.objects.filter(id__in=entries).values_list("title", "abstract")
    # Many imported entries have only a title, so here it is read as part of the abstract.
    texts = [search_text(title="", abstract=f"{title}. {abstract}", authors=[]) for title, abstract in own]
    abstracts = Abstracts(dict(enumerate([*texts, *(text for text, _ in papers)])))
    for idea in ideas().all:
        if uses := len(abstracts.using(idea)):
            yield Leaning(idea, IN_A_PAPER * uses**0.75, f"In {uses} of your papers")
    for code, count in Counter(categories[0] for _, categories in papers).most_common(3):
        subject = taxonomy.subject(code)
        yield from _from_subject(subject, READ_CATEGORY * count / len(papers), f"You read {subject.name}")
