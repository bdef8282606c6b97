"""How often one account, or one address without an account, may do things."""

import hashlib
import ipaddress
import math
import time
from dataclasses import dataclass

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from django.template.defaultfilters import pluralize

MINUTE, HOUR = 60, 3600


@dataclass(frozen=True)
class Limit:
    name: str
    count: int
    period: int  # in seconds
    by_address: bool = False  # even for someone who is signed in


# Those by address leave room for a class of 300 behind one, with second tries.
SIGN_IN = Limit("sign-in", 600, 5 * MINUTE, by_address=True)
SIGN_UP = Limit("sign-up", 600, HOUR, by_address=True)
RESET = Limit("reset", 30, HOUR, by_address=True)
RESETS_OF_ONE_EMAIL = Limit("resets of one email", 5, HOUR)
PASSWORD_CHECKS = Limit("password checks", 10, MINUTE)
EMAIL_CHANGES = Limit("email changes", 20, HOUR)
PROPOSALS = Limit("proposals", 120, HOUR)  # previews too, since they count words in many papers
REPORTS = Limit("reports", 20, HOUR)
EXPORTS = Limit("exports", 10, HOUR)
DOWNLOADS = Limit("downloads", 120, HOUR)
# Each change empties the page cache. Going private is never refused, so the way back is limited.
GOING_PUBLIC = Limit("going public", 3, HOUR)
SEARCH = Limit("search", 240, MINUTE)
FEEDS = Limit("feeds", 600, MINUTE)
# These two count only what the cache does not have.
UNCACHED_FEEDS = Limit("uncached feeds", 120, 5 * MINUTE)
UNCACHED_PAGES = Limit("uncached pages", 240, MINUTE)
TRADES = Limit("trades", 1200, MINUTE)
API = Limit("API", 3000, MINUTE)

_ON_POST = {
    "account_login": SIGN_IN,
    "mfa_authenticate": SIGN_IN,
    "account_signup": SIGN_UP,
    "account_reset_password": RESET,
    "account_reset_password_from_key": RESET,
    "account_email": EMAIL_CHANGES,
    "account_email_verification_sent": EMAIL_CHANGES,
    "account_change_password": PASSWORD_CHECKS,
    "account_reauthenticate": PASSWORD_CHECKS,
    "mfa_reauthenticate": PASSWORD_CHECKS,
    "trade": TRADES,
    "cancel-order": TRADES,
    "call-ticket": TRADES,
    "withdraw-call": TRADES,
    "report": REPORTS,
    "lab-report": REPORTS,
    "export": EXPORTS,
}
_ON_ANY_METHOD = {
    "listing-feed": FEEDS,
    "word-feed": FEEDS,
    "personal-feed": FEEDS,
    "search": SEARCH,
    "search-feed": SEARCH,
    "propose": PROPOSALS,
    "statement-csv": DOWNLOADS,
    "library-bibtex": DOWNLOADS,
    "library-csv": DOWNLOADS,
    "lab-archive-bibtex": DOWNLOADS,
}


def for_page(view_name: str, method: str | None) -> Limit | None:
    return _ON_ANY_METHOD.get(view_name) or (_ON_POST.get(view_name) if method == "POST" else None)


class OverLimit(Exception):
    def __init__(self, wait: int) -> None:
        self.wait = wait


def charge(limit: Limit, request: HttpRequest) -> None:
    """For a view that is about to do something costly. The middleware answers `OverLimit` with a 429."""
    if wait := seconds_to_wait(limit, request):
        raise OverLimit(wait)


def seconds_to_wait(limit: Limit, request: HttpRequest) -> int:
    """Count this request. Returns 0 if it is within the limit."""
    is_by_account = not limit.by_address and request.user.is_authenticated
    return _count(limit, str(request.user.pk) if is_by_account else _network(client_address(request)))


def seconds_to_wait_for(limit: Limit, subject: str) -> int:
    """The same for a limit on what is asked about, whoever asks."""
    return _count(limit, hashlib.sha256(subject.encode()).hexdigest())


def in_words(wait: int) -> str:
    return f"{wait} second{pluralize(wait)}" if wait < 2 * MINUTE else f"{math.ceil(wait / MINUTE)} minutes"


def _count(limit: Limit, who: str) -> int:
    if not settings.RATE_LIMIT_SCALE:
        return 0
    window, elapsed = divmod(time.time(), limit.period)
    key = f"rate:{limit.name.replace(' ', '-')}:{who}:{window:.0f}"
    try:
        count = 1 if cache.add(key, 1, limit.period) else cache.incr(key)
    except ValueError:  # the counter expired between the two calls
        count = 1
    return math.ceil(limit.period - elapsed) if count > limit.count * settings.RATE_LIMIT_SCALE else 0


def client_address(request: HttpRequest) -> str:
    """Each trusted proxy appends the address that it saw. What stands before those may be forged."""
    hops = [hop.strip() for hop in request.headers.get("X-Forwarded-For", "").split(",")]
    if 0 < settings.TRUSTED_PROXIES <= len(hops):
        try:
            return str(ipaddress.ip_address(hops[-settings.TRUSTED_PROXIES]))
        except ValueError:
            pass
    return str(request.META["REMOTE_ADDR"])


def _network(address: str) -> str:
    """One IPv6 subscriber has a whole /64 to pick from."""
    parsed = ipaddress.ip_address(address)
    if parsed.version == 4:
        return address
    return str(parsed.ipv4_mapped or ipaddress.ip_network((parsed, 64), strict=False))
