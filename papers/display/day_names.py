"""Days as pages name them, with the year when it is not this one."""

from datetime import date

from django.utils import timezone


def day_name(day: date) -> str:
    """Friday 2 October"""
    return _with_year(f"{day:%A} {day.day} {day:%B}", day)


def short_day(day: date) -> str:
    """Fri 2 Oct"""
    return _with_year(f"{day:%a} {day.day} {day:%b}", day)


def _with_year(name: str, day: date) -> str:
    return name if day.year == timezone.localdate().year else f"{name} {day.year}"
