"""One request to a webhook, and what came of it. Of the answer only the status and headers are read."""

import asyncio
import enum
import re
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

import httpx

from peerrev.labs.chat.addresses import Address

SECONDS_TO_CONNECT = 5  # and as many again for TLS
SECONDS_IN_ALL = 20
LONGEST_THROTTLE = timedelta(hours=6)


class Result(enum.Enum):
    SENT = enum.auto()
    NOT_YET = enum.auto()  # the service has not taken it, and may later
    UNKNOWN = enum.auto()  # it may have, and none of the three can tell a repeat from a new post
    REFUSED = enum.auto()
    GONE = enum.auto()  # refused, as every later post would be


@dataclass(frozen=True)
class Outcome:
    result: Result
    problem: str = ""
    wait: timedelta = timedelta()  # that the service asked for


def unknown(what_happened: str) -> Outcome:
    return Outcome(Result.UNKNOWN, f"{what_happened} The post may have arrived, so it is not sent again.")


def post(address: Address, payload: dict[str, Any]) -> Outcome:
    """Errors end here, as their text may quote the address."""
    name = address.service.label
    try:
        return _outcome(name, asyncio.run(_request(address, payload)))
    except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError):
        return Outcome(Result.NOT_YET, f"{name} could not be reached.")
    except TimeoutError:
        return unknown(f"{name} did not answer in time.")
    except (httpx.HTTPError, httpx.InvalidURL, OSError):
        return unknown(f"{name} gave no proper answer.")


async def _request(address: Address, payload: dict[str, Any]) -> httpx.Response:
    """Asynchronous only for the deadline: httpx's own time-outs start again with every byte."""
    timeout = httpx.Timeout(None, connect=SECONDS_TO_CONNECT)
    async with (
        httpx.AsyncClient(timeout=timeout, follow_redirects=False) as client,
        asyncio.timeout(SECONDS_IN_ALL),
        client.stream("POST", address.url, json=payload, headers={"User-Agent": "PeerRevenue"}) as response,
    ):
        return response


def _outcome(name: str, response: httpx.Response) -> Outcome:
    status = response.status_code
    if response.is_success:
        return Outcome(Result.SENT)
    if status in (429, 503):
        return Outcome(Result.NOT_YET, f"{name} asked us to wait (HTTP {status}).", _wait(response))
    if status in (401, 403, 404, 410):
        problem = f"{name} says that the webhook or its channel is gone or closed (HTTP {status})."
        return Outcome(Result.GONE, problem)
    if status >= 500:
        return unknown(f"{name} had a fault (HTTP {status}).")
    if status < 400:
        problem = (
            f"{name} answered with a redirect (HTTP {status}), which is not followed. Check the address."
        )
        return Outcome(Result.REFUSED, problem)
    return Outcome(Result.REFUSED, f"{name} refused the post (HTTP {status}).")


def _wait(response: httpx.Response) -> timedelta:
    seconds = re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", response.headers.get("Retry-After", ""))
    return min(timedelta(seconds=float(seconds[0]) if seconds else 0), LONGEST_THROTTLE)
