"""Polite requests to arXiv, each read to its end before anything is believed."""

import io
import time
from contextlib import suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from functools import cache

import httpx
from django.conf import settings
from django.utils import timezone

from papers import formats
from papers.arxiv import limiter, redirects
from papers.arxiv.errors import FetchFailed, Forbidden, NotThere, ServiceDown
from papers.arxiv.progress import Progress
from papers.records import Record

ATTEMPTS = 4  # for one request, within a round
CONNECT_TIMEOUT = 5  # seconds
LARGEST_ANSWER = 64_000_000  # bytes; a page of a harvest has about 4 million

_ssl_context = cache(httpx.create_ssl_context)  # loading the certificates is slow


class _Temporary(FetchFailed):
    """Worth asking again straight away."""


class _TimedOut(FetchFailed):
    pass


class _Unreachable(ServiceDown):
    pass


class _Moved(Exception):
    def __init__(self, target: str) -> None:
        self.target = target


@dataclass(frozen=True)
class Answer:
    url: str
    document: formats.Document
    records: list[Record]
    bad_records: list[formats.BadRecord]


class Client:
    def __init__(self, progress: Progress) -> None:
        self.progress = progress
        self._moves = redirects.Moves()
        contact = settings.CONTACT or settings.PUBLIC_URL
        self._http = httpx.Client(
            headers={b"User-Agent": f"PeerRevenue/1 ({' '.join(contact.split())})".encode()},
            verify=_ssl_context(),
            limits=httpx.Limits(max_connections=1),
            trust_env=not limiter.is_loopback(settings.ARXIV_RSS_URL),  # no proxy for a stand-in
        )

    def close(self) -> None:
        self._http.close()

    def get(self, url: str, expected: formats.Format, *, timeout: float, insist: bool = False) -> Answer:
        """Raises `FetchFailed`, or `OaiError`, which is an answer and for the caller to judge.

        With `insist`, for a request that earlier work depends on, silence is worth asking again too.
        """
        passing = (_Temporary, _TimedOut, _Unreachable) if insist else (_Temporary,)
        for attempt in range(ATTEMPTS - 1):
            with suppress(*passing):
                return self._attempt(url, expected, timeout, delays=2**attempt)
        return self._attempt(url, expected, timeout, delays=2 ** (ATTEMPTS - 1))

    def _attempt(self, url: str, expected: formats.Format, timeout: float, *, delays: int) -> Answer:
        target = self._moves.current(url)
        for hop in range(redirects.MOST_HOPS + 1):
            with limiter.turn(target, delays=1 if hop else delays):
                try:
                    return self._parse(target, self._download(target, timeout), expected)
                except _Moved as moved:
                    target = moved.target
                    self._moves.note(url, target)
                except FetchFailed as failure:
                    self.progress.failed(target, str(failure))
                    raise
        self.progress.failed(url, reason := "its redirects never end")
        raise ServiceDown(reason)

    def _download(self, url: str, timeout: float) -> io.BytesIO:
        body, deadline = io.BytesIO(), time.monotonic() + timeout
        timeouts = httpx.Timeout(timeout, connect=CONNECT_TIMEOUT)
        try:
            with self._http.stream("GET", url, timeout=timeouts) as response:
                _check_status(response)
                for chunk in response.iter_bytes():
                    body.write(chunk)
                    if body.tell() > LARGEST_ANSWER:
                        raise FetchFailed(f"the answer is larger than {LARGEST_ANSWER:,} bytes")
                    if time.monotonic() > deadline:  # httpx times each read, so a trickle would never end
                        raise httpx.ReadTimeout("")
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError) as error:
            raise _Unreachable(f"no connection could be made ({error})") from error
        except (httpx.UnsupportedProtocol, httpx.InvalidURL) as error:
            raise ServiceDown(f"its address is set wrongly ({error})") from error
        except httpx.TimeoutException as error:
            raise _TimedOut(f"no answer came within {timeout:g} seconds") from error
        except httpx.HTTPError as error:
            raise _Temporary(f"the connection broke ({error})") from error
        body.seek(0)
        return body

    def _parse(self, url: str, body: io.BytesIO, expected: formats.Format) -> Answer:
        try:
            document = formats.read(body)
            items = list(document)
        except formats.UnreadableFile as error:
            if isinstance(error, formats.OaiError) and expected is formats.Format.OAI:
                self.progress.answered()
                raise
            raise _Temporary(f"the answer could not be read ({str(error).rstrip('.')})") from error
        if document.format is not expected:
            raise FetchFailed(f"the answer is not an {expected.value}")
        self.progress.answered()
        bad_records = [item for item in items if isinstance(item, formats.BadRecord)]
        if bad_records:
            self.progress.failed(url, f"{len(bad_records):,} bad record(s) left out, first {bad_records[0]}")
        return Answer(url, document, [item for item in items if isinstance(item, Record)], bad_records)


def _check_status(response: httpx.Response) -> None:
    status = response.status_code
    reason = f"it answered HTTP {status} {httpx.codes.get_reason_phrase(status)}".strip()
    if response.next_request:
        target = response.next_request.url
        if redirects.may_follow(response.url, target):
            raise _Moved(str(target))
        raise FetchFailed(f"{reason}, which leads away from arXiv, to {target.host[:100]}")
    if status == 403:
        limiter.pause_for(seconds=limiter.AFTER_FORBIDDEN.total_seconds(), is_forbidden=True)
        raise Forbidden(reason)
    if status in (406, 408, 429) or response.is_server_error:
        if seconds := _retry_after(response.headers.get("Retry-After", "")):
            limiter.pause_for(seconds=seconds)
        raise _Temporary(reason)
    if status != 200:
        raise (NotThere if status in (400, 404, 410) else FetchFailed)(reason)


def _retry_after(header: str) -> float:
    """Seconds, from either of the header's forms; 0 if it has neither."""
    if header.isdecimal():
        return float(header)
    with suppress(ValueError, TypeError, OverflowError):
        return max(0.0, (parsedate_to_datetime(header) - timezone.now()).total_seconds())
    return 0
