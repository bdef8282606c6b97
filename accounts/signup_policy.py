"""Who may sign up. Settings import this, so it imports no model."""

import re

from django.core.exceptions import ImproperlyConfigured


def parse_signup(setting: str) -> tuple[bool, list[str]]:
    """Whether sign-up is open, and the email domains that it is kept to, if any."""
    parts = [part.lstrip("@") for part in re.split(r"[,;\s]+", setting.lower()) if part]
    if parts in ([], ["open"], ["closed"]):
        return parts != ["closed"], []
    if not all(re.fullmatch(r"[\w-]+(\.[\w-]+)+", part) for part in parts):
        raise ImproperlyConfigured(
            f"PEERREV_SIGNUP is {setting!r}. Use open, closed, or email domains such as lab.example."
        )
    return True, parts


def is_at(email: str, domains: list[str]) -> bool:
    """A department's subdomain counts as its university's."""
    return f".{email.rpartition('@')[2].lower()}".endswith(tuple(f".{domain}" for domain in domains))
