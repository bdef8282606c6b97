"""Listings in which a phrase is used as often as a test says."""

from datetime import date, timedelta

from papers import schedule
from papers.imports.storing import store_records
from papers.records import DaySource
from tests.support.factories import publish, record

DAYS = schedule.weekdays(date(2025, 3, 3), date(2025, 12, 31))


def publish_uses(uses, *, of=20, abstract="A world model."):
    """One complete listing for each count, from the first of DAYS."""
    for day, count in zip(DAYS, uses, strict=False):
        publish(day, [abstract] * count, of=of, settle=False)


def load_estimated(day, *, using=1, of=20, step=1):
    """As Kaggle's snapshot brings a day. A step above 1 makes it a selection from the day."""
    first = 1 + 100 * (day - day.replace(day=1)) // timedelta(days=1)
    store_records(
        [
            record(
                f"{day:%y%m}.{first + step * number:05d}",
                day=day,
                day_source=DaySource.ESTIMATE,
                abstract="A world model." if number < using else "Nothing to see.",
            )
            for number in range(of)
        ]
    )
