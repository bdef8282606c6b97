"""arXiv's clock. It knows weekends but no holidays, so its days are estimates."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

NEW_YORK = ZoneInfo("America/New_York")
SUBMISSIONS_CLOSE = time(14)
ANNOUNCEMENT = time(20)
_DAY = timedelta(days=1)


def is_weekday(day: date) -> bool:
    return day.weekday() < 5


def next_weekday(day: date) -> date:
    """The first Monday to Friday after `day`."""
    day += _DAY
    return day if is_weekday(day) else next_weekday(day)


def previous_weekday(day: date) -> date:
    """The last Monday to Friday before `day`."""
    day -= _DAY
    return day if is_weekday(day) else previous_weekday(day)


def weekday_up_to(day: date) -> date:
    """The day itself, or at a weekend the Friday before."""
    return day if is_weekday(day) else previous_weekday(day)


def weekdays(first: date, last: date) -> list[date]:
    """Each Monday to Friday from `first` to `last`, both included."""
    return list(filter(is_weekday, (first + number * _DAY for number in range((last - first).days + 1))))


def new_york_date(moment: datetime) -> date:
    return _in_new_york(moment).date()


def listing_day_for_submission(moment: datetime) -> date:
    """The listing that a paper submitted at `moment` joins, unless it is held or a holiday intervenes."""
    local = _in_new_york(moment)
    closing_day = local.date()
    if not is_weekday(closing_day) or local.time() >= SUBMISSIONS_CLOSE:
        closing_day = next_weekday(closing_day)
    return next_weekday(closing_day)


def announced_at(day: date) -> datetime:
    """When the listing of `day` is announced: the evening before, which for a Monday is Sunday's."""
    return datetime.combine(day - _DAY, ANNOUNCEMENT, NEW_YORK)


def _in_new_york(moment: datetime) -> datetime:
    if moment.tzinfo is None:  # astimezone() would silently take the machine's own zone
        raise ValueError(f"{moment} has no time zone")
    return moment.astimezone(NEW_YORK)
