"""A reader's rankings: stored, and made again whenever what they were made from has changed.

SciPy is imported only to make one, so that a process which never does stays small.
"""

import json
import threading
import zlib
from array import array
from collections.abc import Collection, Iterable, Sequence
from dataclasses import astuple, replace
from datetime import date
from typing import NamedTuple

from django.db import transaction

from accounts.models import User
from papers.caching import remember
from papers.edition import Topic
from papers.models import HIDDEN_KEYS
from papers.picks.models import METHOD, StoredRanking
from papers.picks.results import Because, ExplainedPage, Pick, Ranking
from papers.reading.sorting import muted_keys
from papers.reading.watches import filters_of
from peerrev.core import sql

# What each ranking was made from, and should have been. A reader with nothing to learn from has no row.
STATES = """
    SELECT reader.id, listing.day, COALESCE(library.revision, 0), listing.revision,
        CAST(filters.mutes AS TEXT), stored.made_from {more}
    FROM accounts_user reader CROSS JOIN papers_listing listing
    LEFT JOIN library_library library ON library.user_id = reader.id
    LEFT JOIN reading_filters filters ON filters.user_id = reader.id
    LEFT JOIN picks_storedranking stored ON stored.user_id = reader.id AND stored.day = listing.day
    WHERE {where} AND (
        EXISTS (SELECT 1 FROM picks_interest WHERE user_id = reader.id)
        OR EXISTS (SELECT 1 FROM library_savedpaper WHERE user_id = reader.id)
        OR EXISTS (SELECT 1 FROM library_ownentry WHERE user_id = reader.id)
        OR EXISTS (SELECT 1 FROM picks_rating WHERE user_id = reader.id)
    )
"""
_turns = [threading.Lock() for _ in range(64)]  # so that two of her tabs do not both do the work


class State(NamedTuple):
    user_id: int
    day: date
    library_revision: int
    listing_revision: int
    mutes: str | None  # JSON
    made_from: str | None
    paper_keys: bytes = b""
    details: str = ""

    @property
    def sources(self) -> str:
        mutes = zlib.crc32((self.mutes or "[]").encode())
        return f"{METHOD} {self.library_revision} {self.listing_revision} {mutes}"

    @property
    def is_current(self) -> bool:
        return self.made_from == self.sources


def ranking_for(user: User, day: date) -> Ranking | None:
    return rankings_for(user, [day]).get(day)


def rankings_for(user: User, days: Collection[date]) -> dict[date, Ranking]:
    """One query, if all are current. A reader with nothing to learn from has none."""
    states = _states(user.pk, days)
    if all(state.is_current for state in states):
        rankings = [_unpacked(state) for state in states]
    else:
        with _turns[user.pk % len(_turns)]:
            states = _states(user.pk, days)
            rankings = [_unpacked(state) for state in states if state.is_current]
            rankings += rank_again([state for state in states if not state.is_current])
    return {ranking.day: _without_hidden(ranking) for ranking in rankings if ranking}


def rank_again(states: Sequence[State]) -> list[Ranking | None]:
    """For one reader. The states were read before her library is, so a change meanwhile is never lost."""
    if not states:
        return []
    from papers.picks.gathering import lock_if_active
    from papers.picks.learning import learn_reader

    learnt, mutes = learn_reader(states[0].user_id), json.loads(states[0].mutes or "[]")
    rankings = [
        learnt.ranking(state.day, muted=muted_keys(mutes, state.day, state.day) if mutes else ())
        if learnt
        else None
        for state in states
    ]
    with transaction.atomic():
        if lock_if_active(states[0].user_id):
            StoredRanking.objects.bulk_create(
                map(_packed, states, rankings),
                update_conflicts=True,
                unique_fields=["user", "day"],
                update_fields=["made_from", "paper_keys", "details", "made_at"],
            )
    return rankings


def explained_page(user: User, day: date, *, start: int, count: int) -> ExplainedPage:
    """Part of the whole order, good or not, with every paper's reason. Mutes apply."""
    from papers.picks.learning import learn_reader

    learnt = learn_reader(user.pk) if _states(user.pk, [day]) else None
    if learnt is None:
        return ExplainedPage([], set(), None)
    left_out = _hidden()[0] | muted_keys(filters_of(user).mutes, day, day)
    order = [key for key in learnt.order(day) if key not in left_out]
    end = start + count
    papers = learnt.explained(day, order[start:end])
    return ExplainedPage(papers, learnt.good(day), end if end < len(order) else None)


def rankings_from(
    liked: Sequence[int],
    days: Collection[date],
    *,
    disliked: Sequence[int] = (),
    unheld: Iterable[tuple[int, str, str, Sequence[str]]] = (),
) -> dict[date, Ranking]:
    """For no reader in particular, from the keys of papers, newest first. Nothing is stored.

    `unheld` gives the key, title, abstract and authors of liked papers that the site does not hold.
    """
    from papers.picks.learning import learn_papers

    learnt = learn_papers(liked, disliked, unheld)
    return {day: _without_hidden(learnt.ranking(day)) for day in days} if learnt else {}


def _states(user_id: int, days: Collection[date]) -> list[State]:
    if not days:
        return []
    where = f"reader.id = %s AND listing.day IN {sql.marks(days)}"
    query = STATES.format(more=", stored.paper_keys, stored.details", where=where)
    return [State(*row) for row in sql.rows(query, user_id, *days)]


def _packed(state: State, ranking: Ranking | None) -> StoredRanking:
    stored = StoredRanking(user_id=state.user_id, day=state.day, made_from=state.sources)
    if ranking:
        picks = [(pick.key, *astuple(pick.because)) for pick in ranking.picks]
        stored.paper_keys = zlib.compress(array("q", ranking.order).tobytes())
        stored.details = json.dumps([picks, list(ranking.ratings.items())], separators=(",", ":"))
    return stored


def _unpacked(state: State) -> Ranking | None:
    if not state.details:
        return None
    picks, ratings = json.loads(state.details)
    return Ranking(
        state.day,
        array("q", zlib.decompress(state.paper_keys)).tolist(),
        [
            Pick(key, Because(id, name, title, like, tuple(words)))
            for key, id, name, title, like, words in picks
        ],
        dict(ratings),
    )


def _hidden() -> tuple[set[int], set[str]]:
    """Their keys, and their arXiv ids."""

    def find() -> tuple[set[int], set[str]]:
        ids = dict(sql.rows(f"SELECT id, arxiv_id FROM papers_paper WHERE id IN ({HIDDEN_KEYS})"))
        return set(ids), set(ids.values())

    return remember("hidden papers' ids", find, depends_on=[Topic.PAPERS])


def _without_hidden(ranking: Ranking) -> Ranking:
    keys, ids = _hidden()
    if not keys:
        return ranking
    picks = [
        Pick(pick.key, replace(pick.because, like_title="", like_arxiv_id=""))
        if pick.because.like_arxiv_id in ids
        else pick
        for pick in ranking.picks
        if pick.key not in keys
    ]
    return replace(ranking, order=[key for key in ranking.order if key not in keys], picks=picks)
