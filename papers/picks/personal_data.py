"""How ratings and interests read in the export of an account."""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet

from papers.picks.models import Interest, Rating

Row = dict[str, Any]


def ratings(rows: QuerySet[Rating]) -> Iterator[Row]:
    for paper, rating, rated_at in rows.values_list("paper__arxiv_id", "value", "rated_at"):
        yield {"paper": paper, "rating": rating, "rated_at": rated_at}


def interests(rows: QuerySet[Interest]) -> Iterator[Row]:
    for interest in rows:
        yield {
            "name": interest.name,
            "state": interest.state,
            "description": interest.description,
            "words": interest.words,
            "papers": len(interest.members),
            "created_at": interest.created_at,
        }
