"""arXiv's rate: one request every three seconds, across all of a site's processes."""

import ipaddress
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from time import sleep
from urllib.parse import urlsplit

from django.conf import settings
from django.utils import timezone

from papers.arxiv.errors import ServiceDown
from papers.arxiv.models import Limiter

ARXIV_DELAY = 3.0  # seconds
LONGEST_WAIT = timedelta(minutes=2)  # a longer pause ends the round, and a later one carries on
LONGEST_PAUSE = AFTER_FORBIDDEN = timedelta(days=1)


def is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def delay_for(url: str) -> float:
    """Only a stand-in on this machine may be asked faster than arXiv allows."""
    return max(0.0 if is_loopback(url) else ARXIV_DELAY, float(settings.ARXIV_DELAY))


@contextmanager
def turn(url: str, *, delays: int = 1) -> Iterator[None]:
    """Wait until a request may be made. Only the holder of the run lock asks, so turns never overlap."""
    limiter, now = Limiter.objects.get_or_create(pk=1)[0], timezone.now()
    pause = (limiter.paused_until or now) - now
    if pause > LONGEST_WAIT:
        until = timezone.localtime(limiter.paused_until)
        why = "it answered HTTP 403 Forbidden, so we" if limiter.is_forbidden else "it has asked us to"
        raise ServiceDown(f"{why} wait until {until:%H:%M} New York time")
    delay = delay_for(url) * delays
    # Never negative, or a clock that was set back would make the wait as long as its step.
    elapsed = max(0.0, (now - limiter.last_request_at).total_seconds()) if limiter.last_request_at else delay
    sleep(max(0.0, delay - elapsed, pause.total_seconds()))
    _note_request()  # before as well as after, since the process may be killed in between
    try:
        yield
    finally:
        _note_request()


def pause_for(*, seconds: float, is_forbidden: bool = False) -> None:
    pause = timedelta(seconds=min(seconds, LONGEST_PAUSE.total_seconds()))
    Limiter.objects.update(paused_until=timezone.now() + pause, is_forbidden=is_forbidden)


def forget_forbidden() -> None:
    """For a person who may have mended its cause. A wait that arXiv has asked for binds her too."""
    Limiter.objects.filter(is_forbidden=True).update(paused_until=None, is_forbidden=False)


def paused_until() -> datetime | None:
    return Limiter.objects.values_list("paused_until", flat=True).first()


def _note_request() -> None:
    Limiter.objects.update(last_request_at=timezone.now())
