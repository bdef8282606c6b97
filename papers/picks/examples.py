"""What a reader has given to learn from. An example's key is its paper's, or minus its own entry's id."""

from collections.abc import Collection
from dataclasses import dataclass

from papers.library.models import OwnEntry, SavedPaper
from papers.models import visible
from papers.picks.corpus import visible_texts
from papers.picks.engine.terms import Text
from papers.picks.models import Rating


@dataclass(frozen=True)
class Examples:
    user_id: int
    ratings: dict[int, int]  # newest first, as are the others
    saved: list[int]
    entries: dict[int, int]  # the id of each own entry, by its key

    @classmethod
    def of(cls, user_id: int) -> "Examples":
        ratings = visible(Rating.objects.filter(user=user_id)).order_by("-id").values_list("paper", "value")
        saved = visible(SavedPaper.objects.filter(user=user_id)).order_by("-id")
        entries = OwnEntry.objects.filter(user=user_id).exclude(title="").order_by("-id")
        return cls(
            user_id,
            dict(ratings),
            list(saved.values_list("paper", flat=True)),
            # With its paper's key, an entry stays in its interest when the two become one.
            {key or -entry: entry for entry, key in entries.values_list("id", "paper_key")},
        )

    @property
    def liked(self) -> list[int]:
        """A save counts as More, unless she has said Less."""
        every = dict.fromkeys([*self.ratings, *self.saved, *self.entries])
        return [key for key in every if self.ratings.get(key, 1) > 0]

    @property
    def disliked(self) -> list[int]:
        return [key for key, rating in self.ratings.items() if rating < 0]

    def texts(self, keys: Collection[int]) -> dict[int, Text]:
        """In the order given, and without any that has just been removed."""
        found = visible_texts([key for key in keys if key > 0])
        if own := {self.entries[key]: key for key in keys if key in self.entries and key not in found}:
            rows = OwnEntry.objects.filter(id__in=own).values_list("id", "title", "abstract", "authors")
            found |= {own[entry]: Text(*fields) for entry, *fields in rows}
        return {key: found[key] for key in keys if key in found}
