"""A webhook's address: which are taken, and how one is kept secret. No error quotes more than its host."""

import re
from base64 import urlsafe_b64encode
from dataclasses import dataclass, field

from cryptography.fernet import Fernet, InvalidToken
from django.utils.crypto import salted_hmac

from peerrev.core.refusals import Refusal
from peerrev.labs.chat.hosts import is_loopback
from peerrev.labs.chat.models import Service

LONGEST_ADDRESS = 500
# Stricter than any parser of URLs, so that none can find another host in an address that passed.
_ADDRESS = re.compile(
    r"(?:(?P<scheme>https?)://)?(?P<host>(?:[a-z0-9.-]+|\[::1\])(?::\d+)?)"
    r"(?P<path>(?:/[\w-]+)*)/?(?:\?(?P<query>[\w=&-]*))?",
    re.ASCII | re.IGNORECASE,
)
_PATHS = {
    Service.SLACK: r"/services/\w+/\w+/\w+",
    Service.DISCORD: r"/api(/v\d+)?/webhooks/\d+/[\w-]+",
    Service.MATTERMOST: r"(/[\w-]+)*/hooks/[\w-]+",
}


class BadAddress(Refusal):
    code = "bad_webhook"
    status = 400


@dataclass(frozen=True)
class Address:
    service: Service
    url: str = field(repr=False)


def read_address(typed: str, allowed_hosts: list[str]) -> Address:
    parts = _ADDRESS.fullmatch(typed.strip().strip("<>\"'")) if len(typed) <= LONGEST_ADDRESS else None
    if parts is None or not ("." in parts["host"] or is_loopback(parts["host"].lower())):
        raise BadAddress("That is not a webhook’s address. Paste all of it, from https:// on.")
    scheme, host = (parts["scheme"] or "https").lower(), parts["host"].lower().removesuffix(":443")
    if host not in allowed_hosts:
        raise BadAddress(f"This site does not post to {host[:80]}. Whoever runs it keeps the list of hosts.")
    if scheme != "https" and not is_loopback(host):
        raise BadAddress("The address must begin with https://.")
    service = next((each for each, path in _PATHS.items() if re.fullmatch(path, parts["path"])), None)
    if service is None:
        raise BadAddress("That is not the address of an incoming webhook of Slack, Mattermost or Discord.")
    query = _discord_query(parts["query"] or "") if service == Service.DISCORD else ""
    return Address(service, f"{scheme}://{host}{parts['path']}{query}")


def _discord_query(typed: str) -> str:
    """Without `wait`, Discord reports no failure to save a message. A forum needs its thread."""
    threads = [part for part in typed.split("&") if re.fullmatch(r"thread_id=\d+", part)]
    return "?" + "&".join(["wait=true", *threads[:1]])


def seal(address: Address) -> str:
    """Under the site's secret key, which no backup holds."""
    return _cipher().encrypt(address.url.encode()).decode()


def unseal(sealed: str, allowed_hosts: list[str]) -> Address:
    """Checked anew, as the operator's list may have changed."""
    try:
        return read_address(_cipher().decrypt(sealed).decode(), allowed_hosts)
    except InvalidToken:
        raise BadAddress("The site’s secret key has changed, so the address must be pasted again.") from None


def _cipher() -> Fernet:
    return Fernet(urlsafe_b64encode(salted_hmac("lab chat", "addresses", algorithm="sha256").digest()))
