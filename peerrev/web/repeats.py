"""A form that a browser sends twice is carried out once, and both requests get the same answer.

On a double click the browser drops the first answer, and with it a new token's secret or the word of success.
`once.js` stops most repeats before they are sent. This is for browsers without scripts.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

# In seconds. Sending the same form later than this, as after Back, is meant.
SLOWEST_DOUBLE_CLICK = 1
LONGEST_WAIT = 20
LARGEST_ANSWER = 1_000_000  # in bytes
_WORKING = "working"


@dataclass(frozen=True)
class _Answer:
    response: HttpResponse
    stands_until: float


def answer_repeats_alike(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        key = _key(request)
        if key is None:
            return get_response(request)
        if not cache.add(key, _WORKING, LONGEST_WAIT):
            if earlier := _earlier_answer(key):
                return earlier
            cache.set(key, _WORKING, LONGEST_WAIT)
        began = time.time()
        response = get_response(request)
        if response.streaming or response.status_code >= 400 or len(response.content) > LARGEST_ANSWER:
            cache.delete(key)
        else:
            until = max(began + SLOWEST_DOUBLE_CLICK, time.time() + SLOWEST_DOUBLE_CLICK / 2)
            cache.set(key, _Answer(response, until), SLOWEST_DOUBLE_CLICK + 1)
        return response

    return middleware


def _key(request: HttpRequest) -> str | None:
    """The CSRF token is masked anew for every page, so only the same form of the same page has this body.

    With the origin in the key, no other site can have a browser given an answer, and its cookies, that
    was meant for someone else.
    """
    is_form = request.method == "POST" and request.content_type == "application/x-www-form-urlencoded"
    origin = request.headers.get("Origin")
    if not (is_form and origin) or "HX-Request" in request.headers:
        return None
    if b"csrfmiddlewaretoken=" not in request.body:
        return None
    sent = f"{origin} {request.get_full_path()} ".encode() + request.body
    return f"form:{salted_hmac(__name__, sent, algorithm='sha256').hexdigest()}"


def _earlier_answer(key: str) -> HttpResponse | None:
    arrived = time.time()
    while (kept := cache.get(key)) == _WORKING and time.time() < arrived + LONGEST_WAIT:
        time.sleep(0.05)
    return kept.response if isinstance(kept, _Answer) and arrived < kept.stands_until else None
