"""Invented listings, and the ways to have them settled."""

import random
from collections import Counter
from datetime import date

from market.models import Settlement
from papers import schedule
from papers.imports.files import import_file
from papers.listing_states import complete_listings
from tests.support import builders

WORDS = ("agent", "algorithm", "attention", "language", "token", "video")
PHRASES = ("world model", "kv cache", "scaling law", "dark matter", "reward hacking", "code generation")
PAPERS = 40  # a listing


class Nights:
    def __init__(self, folder, seed):
        self.path, self.chance = folder / "listings.jsonl", random.Random(seed)
        self.days, self.serials, self.lines = [], Counter(), {}
        self.uses = Counter()  # by day and phrase

    def announce(self, count):
        """Gives a file of these listings and of any earlier ones that have not settled."""
        for _ in range(count):
            day = schedule.next_weekday(self.days[-1] if self.days else date(2016, 1, 4))
            self.days.append(day)
            self.lines[day] = builders.json_lines([self._paper(day) for _ in range(PAPERS)], day)
        self.path.write_bytes(b"".join(self.lines[day] for day in self.unsettled()))
        return self.path

    def store(self, count):
        """As a fetch does, which leaves the settling to background work."""
        with self.announce(count).open("rb") as stream:
            import_file(stream=stream, on_bad_record=print)
        complete_listings(days=self.unsettled())

    def unsettled(self):
        return sorted(set(self.days) - set(Settlement.objects.values_list("day", flat=True)))

    def _paper(self, day):
        month = f"{schedule.announced_at(day):%y%m}"
        self.serials[month] += 1
        used = " and ".join(word for word in WORDS if self.chance.random() < 0.05)
        phrases = [phrase for phrase in PHRASES if self.chance.random() < 0.2]
        self.uses.update((day, phrase) for phrase in phrases)
        abstract = ". ".join([f"On {used or 'nothing'}", *phrases]) + "."
        return builders.Paper(f"{month}.{self.serials[month]:05d}", abstract=abstract)
