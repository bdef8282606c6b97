"""The hosts that the operator lets the site post to. The settings import this, so it knows no Django."""

import re
from collections.abc import Iterable

DEFAULT = "hooks.slack.com, discord.com, discordapp.com"
NONE = "none"
_HOST = re.compile(r"([a-z0-9-]+(\.[a-z0-9-]+)*|\[::1\])(:[1-9][0-9]{0,4})?")


def parse_hosts(value: str) -> list[str]:
    """Each is a whole name, with its port unless that is 443. Raises ValueError."""
    hosts = value.lower().replace(",", " ").split()
    hosts = [host.removeprefix("https://").removesuffix("/").removesuffix(":443") for host in hosts]
    if not all(map(_HOST.fullmatch, hosts)):
        raise ValueError
    return [] if hosts == [NONE] else hosts


def is_loopback(host: str) -> bool:
    return re.sub(r":[0-9]+$", "", host) in ("127.0.0.1", "localhost", "[::1]")


def only_loopback(hosts: Iterable[str]) -> list[str]:
    return [host for host in hosts if is_loopback(host)]
