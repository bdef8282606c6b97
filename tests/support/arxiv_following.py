"""Days to test with, and ways to look at what a site has fetched."""

from datetime import date, datetime, time, timedelta

from market.opening import settle_and_open
from papers import schedule
from papers.arxiv.rounds import run_round
from papers.models import Entry, Listing, Paper
from papers.records import Kind

MONDAY, TUESDAY, WEDNESDAY, THURSDAY, FRIDAY, SATURDAY = (date(2025, 3, day) for day in range(17, 23))
LAST_FRIDAY, NEXT_MONDAY = date(2025, 3, 14), date(2025, 3, 24)


class Clock:
    def __init__(self, traveller):
        self.traveller = traveller

    def set(self, day, hour=0, minute=10):
        self.traveller.move_to(datetime.combine(day, time(hour, minute), schedule.NEW_YORK).timestamp())

    def advance(self, seconds):
        self.traveller.shift(timedelta(seconds=seconds))


def fetch():
    result = run_round(say=lambda line: None)
    settle_and_open()
    return result


def state(day):
    return Listing.objects.filter(day=day).values_list("state", flat=True).first()


def days_of_papers(first=date.min):
    return dict(Paper.objects.countable().filter(day__gte=first).values_list("arxiv_id", "day"))


def places(arxiv_id):
    entries = Entry.objects.filter(paper__arxiv_id=arxiv_id).values_list("day", "category", "kind")
    return {(day, category, Kind(kind)) for day, category, kind in entries}
