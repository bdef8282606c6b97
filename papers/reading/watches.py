"""Starting, ordering and stopping watches, and setting filters."""

import re
from collections.abc import Iterable, Sequence

from django.db import transaction
from django.db.models import Max

from accounts.models import User
from papers import taxonomy
from papers.models import Entry
from papers.reading.models import Filters, Watch
from papers.search.query import InvalidQuery, parse_query
from peerrev.core import sql
from peerrev.core.refusals import Refusal

MOST_WATCHES = {Watch.Kind.SUBJECT: 200, Watch.Kind.SEARCH: 50}
MOST_MUTES = 50
LONGEST_SEARCH = 300
_SEVERAL_WORDS = re.compile(r"\w[\w'’-]*(?: \w[\w'’-]*)+\*?")


class CannotWatch(Refusal):
    code = "cannot_watch"


class CannotMute(Refusal):
    code = "cannot_mute"


def watches_of(user: User) -> list[Watch]:
    return sql.objects(Watch, "WHERE user_id = %s ORDER BY position, id", user.pk)


def watched_subjects(user: User) -> list[taxonomy.Subject]:
    return [watch.subject for watch in watches_of(user) if watch.subject]


def filters_of(user: User) -> Filters:
    return sql.first(Filters, "WHERE user_id = %s", user.pk) or Filters(user=user)


def tidy_search(text: str) -> str:
    """One line with single spaces, so that the same search is not kept twice."""
    return " ".join("".join(char if char.isprintable() else " " for char in text).split())


def watch_subjects(*, user: User, subjects: Iterable[taxonomy.Subject]) -> None:
    _add(user, Watch.Kind.SUBJECT, [subject.code for subject in subjects])


@transaction.atomic
def set_subjects(*, user: User, subjects: Sequence[taxonomy.Subject]) -> None:
    """Watch these and no others of the taxonomy. Those that stay keep their order and what is unread."""
    change_subjects(user=user, before=watched_subjects(user), after=subjects)


@transaction.atomic
def change_subjects(
    *, user: User, before: Sequence[taxonomy.Subject], after: Sequence[taxonomy.Subject]
) -> None:
    """Applies only the difference, so that what was watched or unwatched elsewhere meanwhile stays so."""
    for subject in before:
        if subject.field and subject not in after:
            unwatch_subject(user=user, subject=subject)
    watch_subjects(user=user, subjects=[subject for subject in after if subject not in before])


def unwatch_subject(*, user: User, subject: taxonomy.Subject) -> None:
    Watch.objects.filter(user=user, kind=Watch.Kind.SUBJECT, value=subject.code).delete()


def watch_search(*, user: User, query: str) -> None:
    query = tidy_search(query)
    if fault := _fault_in(query):
        raise CannotWatch(fault)
    _add(user, Watch.Kind.SEARCH, [query])


def watch_author(*, user: User, name: str) -> str:
    """Returns the search that stands for the author."""
    name = tidy_search(name.replace('"', " "))
    if not any(map(str.isalpha, name)):
        raise CannotWatch("Give the author’s name as it appears on their papers.")
    query = f'author:"{name}"'
    watch_search(user=user, query=query)
    return query


def unwatch_search(*, user: User, query: str) -> None:
    Watch.objects.filter(user=user, kind=Watch.Kind.SEARCH, value=tidy_search(query)).delete()


def unwatch(*, watch: Watch) -> None:
    watch.delete()


def move_up(*, watch: Watch) -> None:
    """Put a watch's papers ahead of those of the watch before it."""
    watches = watches_of(watch.user)
    if watch in watches[1:]:
        move_above(watch=watch, other=watches[watches.index(watch) - 1])


@transaction.atomic
def move_above(*, watch: Watch, other: Watch) -> None:
    """Safe to repeat: a watch that is above the other already stays where it is."""
    _lock(watch.user)
    watches = watches_of(watch.user)
    if watch in watches and other in watches[: watches.index(watch)]:
        watches.remove(watch)
        watches.insert(watches.index(other), watch)
        for position, each in enumerate(watches):
            each.position = position
        Watch.objects.bulk_update(watches, ["position"])


def set_filters(*, user: User, cross_lists: bool, replacements: bool, mutes: Iterable[str]) -> None:
    terms = list(_tidy_mutes(mutes).values())
    if len(terms) > MOST_MUTES:
        raise CannotMute(f"You can mute {MOST_MUTES} terms, and these are {len(terms)}.")
    for term in terms:
        if fault := _fault_in(term):
            raise CannotMute(f"“{term[:40]}”: {fault}")
    chosen = {"cross_lists": cross_lists, "replacements": replacements, "mutes": terms}
    Filters.objects.update_or_create(user=user, defaults=chosen)


@transaction.atomic
def change_filters(*, user: User, before: Filters, after: Filters) -> None:
    """Applies only the difference, so that what was changed elsewhere meanwhile stays so."""
    _lock(user)
    stored = filters_of(user)
    old, new, current = (_tidy_mutes(each.mutes) for each in (before, after, stored))
    kept = [term for folded, term in new.items() if folded in current or folded not in old]
    unseen = [term for folded, term in current.items() if folded not in old and folded not in new]
    set_filters(
        user=user,
        cross_lists=(stored if after.cross_lists == before.cross_lists else after).cross_lists,
        replacements=(stored if after.replacements == before.replacements else after).replacements,
        mutes=[*kept, *unseen],
    )


def set_layout(*, user: User, best_first: bool | None = None, compact: bool | None = None) -> None:
    """None leaves a choice as it is."""
    chosen = {"best_first": best_first, "compact": compact}
    changes = {name: value for name, value in chosen.items() if value is not None}
    Filters.objects.update_or_create(user=user, defaults=changes)


def _tidy_mutes(mutes: Iterable[str]) -> dict[str, str]:
    """Each term once, under its spelling in small letters."""
    terms = (_as_phrase(tidy_search(term)) for term in mutes)
    return {term.casefold(): term for term in terms if term}


def _fault_in(query: str) -> str | None:
    if len(query) > LONGEST_SEARCH:
        return f"This can have {LONGEST_SEARCH} characters at most."
    try:
        parsed = parse_query(query)
    except InvalidQuery as error:
        return str(error)
    if not parsed.wanted and not parsed.arxiv_ids:
        return "This matches nearly every paper. Give a word with no minus before it."
    return None


def _as_phrase(term: str) -> str:
    """Muting `world model` should not fold away every paper that has the two words somewhere."""
    is_plain = _SEVERAL_WORDS.fullmatch(term) and {"AND", "OR", "NOT"}.isdisjoint(term.split())
    return f'"{term}"' if is_plain else term


def _lock(user: User) -> None:
    User.objects.select_for_update(no_key=True).get(pk=user.pk)


@transaction.atomic
def _add(user: User, kind: Watch.Kind, values: Sequence[str]) -> None:
    _lock(user)  # so that two requests cannot both take the last place under the limit
    watches = watches_of(user)
    known = {watch.value for watch in watches if watch.kind == kind}
    added = [value for value in dict.fromkeys(values) if value not in known]
    if len(known) + len(added) > MOST_WATCHES[kind]:
        what = "categories" if kind == Watch.Kind.SUBJECT else "searches and authors"
        raise CannotWatch(f"You can watch {MOST_WATCHES[kind]} {what}. Unwatch one first.")
    since = Entry.objects.aggregate(latest=Max("day"))["latest"]
    Watch.objects.bulk_create(
        Watch(user=user, kind=kind, value=value, since=since, position=position)
        for position, value in enumerate(added, start=watches[-1].position + 1 if watches else 0)
    )
