"""How some papers stand in one reader's labs. Every page of cards asks, so it is one query, in plain SQL."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from papers.models import HIDDEN_KEYS
from peerrev.core import sql

# A lab that has none of the papers still has a row.
_QUERY = f"""
    SELECT lab.id, lab.name, suggestion.paper_key, suggestion.id, suggestion.state = 'open',
        (SELECT COUNT(*) FROM labs_vote WHERE suggestion_id = suggestion.id),
        EXISTS (SELECT 1 FROM labs_vote WHERE suggestion_id = suggestion.id AND user_id = member.user_id)
    FROM labs_membership member
    JOIN labs_lab lab ON lab.id = member.lab_id
    LEFT JOIN labs_suggestion suggestion ON suggestion.lab_id = lab.id AND suggestion.paper_key IN {{keys}}
        AND suggestion.state <> 'lapsed' AND suggestion.paper_key NOT IN ({HIDDEN_KEYS})
    WHERE member.user_id = %s
    ORDER BY member.id
"""


class Suggested(NamedTuple):
    lab_id: int
    id: int
    is_open: bool  # or else discussed
    votes: int
    has_voted: bool


@dataclass(frozen=True)
class Standing:
    labs: dict[int, str]  # their names, in the order that she joined them
    suggested: dict[int, list[Suggested]]  # by the paper's key

    def labs_without(self, key: int) -> dict[int, str]:
        """Those to which the paper can still be suggested."""
        having = {each.lab_id for each in self.suggested.get(key, ())}
        return {lab_id: name for lab_id, name in self.labs.items() if lab_id not in having}


def standing_of(user_id: int, keys: Collection[int]) -> Standing:
    labs, suggested = {}, defaultdict(list)
    for lab_id, name, key, pk, is_open, votes, has_voted in sql.rows(
        _QUERY.format(keys=sql.marks(keys)), *keys, user_id
    ):
        labs[lab_id] = name
        if key is not None:
            suggested[key].append(Suggested(lab_id, pk, bool(is_open), votes, bool(has_voted)))
    return Standing(labs, dict(suggested))
