"""When background work last ran, so that a web process can tell whether it is alive."""

from datetime import datetime, timedelta

from django.core.cache import caches
from django.utils import timezone

LONGEST_SILENCE = timedelta(minutes=3)


def beat() -> None:
    caches["shared"].set("heartbeat", timezone.now(), timeout=None)


def last_beat() -> datetime | None:
    at: datetime | None = caches["shared"].get("heartbeat")
    return at


def is_alive() -> bool:
    at = last_beat()
    return at is not None and timezone.now() - at < LONGEST_SILENCE
