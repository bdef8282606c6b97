"""Seeing and changing a reader's interests."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.models import User
from papers.library.models import OwnEntry
from papers.library.references.identifiers import mentions
from papers.library.revisions import raise_revision
from papers.models import Paper
from papers.picks.engine.stop_words import STOP_WORDS
from papers.picks.models import LONGEST_DESCRIPTION, LONGEST_NAME, Interest
from papers.picks.nearest import anywhere
from papers.search import index
from papers.search.folding import stems
from peerrev.core.refusals import Refusal

MOST_DESCRIBED = 20
PAPERS_SHOWN = 3
WORDS_SOUGHT = 20
DESCRIPTION_SHOWN = 200  # characters


class InvalidInterest(Refusal):
    code = "invalid_interest"
    status = 400


class NamesPapers(InvalidInterest):
    pass


class TooManyInterests(Refusal):
    code = "too_many_interests"


def interests_of(user: User) -> list[Interest]:
    """Up to date with her library: the largest first, and the removed ones among them."""
    from papers.picks.examples import Examples  # SciPy is loaded only when needed
    from papers.picks.gathering import gather

    return sorted(gather(Examples.of(user.pk)), key=lambda each: (-len(each.members), each.id))


def newest_papers(user: User, interests: Sequence[Interest]) -> list[list[Paper | OwnEntry]]:
    """A few of each interest's, to know it by."""
    keys = [key for interest in interests for key in interest.members[:PAPERS_SHOWN]]
    own = user.own_entries.filter(Q(paper_key__in=keys) | Q(id__in=[-key for key in keys if key < 0]))
    found: dict[int, Paper | OwnEntry] = {entry.paper_key or -entry.id: entry for entry in own}
    found |= Paper.objects.visible().only("arxiv_id", "title_html").in_bulk(keys)
    return [[found[key] for key in each.members[:PAPERS_SHOWN] if key in found] for each in interests]


def further_words(interest: Interest) -> list[str]:
    """Those that add to its name, and to a description that is short enough to be read whole."""
    said = set(stems(interest.name))
    if len(interest.description) <= DESCRIPTION_SHOWN:
        said.update(stems(interest.description))
    return [phrase for phrase in interest.words if not said.issuperset(_subject_words(phrase))]


def add_interest(*, user: User, description: str) -> Interest:
    """From a few words or an abstract. The same text again gives the same interest."""
    from papers.picks.engine.terms import Text, count_terms

    description = _one_line(description, "An interest", LONGEST_DESCRIPTION)
    if _only_names_papers(description):
        raise NamesPapers("An interest takes words. To teach your picks with a paper, save or import it.")
    if not len(count_terms([Text(description)]).terms):
        raise InvalidInterest("Say what it is about, in the words that its papers would use.")
    with transaction.atomic():
        raise_revision(user.pk)
        for interest in user.interests.exclude(description=""):
            if interest.description.casefold() == description.casefold():
                return set_state(interest=interest, state=Interest.State.ACTIVE)
        _check_room(user.interests.all())
        name = description if len(description) <= LONGEST_NAME else ""
        added = user.interests.create(description=description, given_name=name)
    return next((each for each in interests_of(user) if each == added), added)  # which finds its words


def is_written_about(interest: Interest) -> bool:
    """Whether any of the site's papers uses a word that she typed."""
    words = _subject_words(interest.description)[:WORDS_SOUGHT]
    return any(index.newest_keys(anywhere(word), count=1) for word in words)


@transaction.atomic
def rename_interest(*, interest: Interest, name: str) -> Interest:
    """With no name, it goes by its words again."""
    interest.given_name = _one_line(name, "A name", LONGEST_NAME)
    raise_revision(interest.user_id)
    Interest.objects.filter(id=interest.id).update(given_name=interest.given_name)
    return interest


@transaction.atomic
def set_state(*, interest: Interest, state: str) -> Interest:
    """Pause, resume, remove or bring back. Its papers stay in her library. Safe to repeat."""
    interest.state = Interest.State(state)
    raise_revision(interest.user_id)
    if interest.description and state != Interest.State.REMOVED:
        _check_room(Interest.objects.filter(user=interest.user_id).exclude(id=interest.id))
    Interest.objects.filter(id=interest.id).update(state=interest.state)
    if state == Interest.State.REMOVED:
        _forget_empty(interest)
    return interest


def _only_names_papers(text: str) -> bool:
    named = [found.typed for found in mentions(text) if found.kind in ("arxiv", "doi")]
    for typed in named:
        text = text.replace(typed, " ")
    return bool(named) and set(_subject_words(text)) <= {"arxiv", "doi"}


def _subject_words(text: str) -> list[str]:
    """As stems, each once."""
    return [word for word in dict.fromkeys(stems(text)) if len(word) > 1 and word not in STOP_WORDS]


def _check_room(others: QuerySet[Interest]) -> None:
    if others.exclude(description="").exclude(state=Interest.State.REMOVED).count() >= MOST_DESCRIBED:
        raise TooManyInterests(f"You can add {MOST_DESCRIBED} interests at most. Remove one first.")


def _forget_empty(latest: Interest) -> None:
    """Of the removed interests without papers, only some that she typed can be brought back."""
    empty = Interest.objects.filter(user=latest.user_id, state=Interest.State.REMOVED, members=[])
    typed = empty.exclude(description="").values_list("id", flat=True)
    kept = sorted(typed, key=lambda id: (id == latest.id, id))[-MOST_DESCRIBED:]
    empty.exclude(id__in=kept).delete()


def _one_line(text: str, what: str, longest: int) -> str:
    line = " ".join("".join(char for char in text if char.isprintable() or char.isspace()).split())
    if len(line) > longest:
        raise InvalidInterest(f"{what} holds {longest:,} characters at most, and this has {len(line):,}.")
    return line
