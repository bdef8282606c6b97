from email.utils import parseaddr
from typing import Any

from django.conf import settings
from django.core import checks


def check_sender(**options: Any) -> list[checks.CheckMessage]:
    """Only a warning, since a relay on the same machine may take mail from any sender."""
    sender = settings.DEFAULT_FROM_EMAIL
    name, _, domain = parseaddr(sender)[1].rpartition("@")
    if not settings.EMAIL_URL or (name and "." in domain):
        return []
    problem = (
        f"EMAIL_URL is set, but mail would come from {sender!r}, which most mail servers refuse. "
        "Set PEERREV_MAIL_FROM to an address like 'Peer Revenue <papers@example.org>'."
    )
    return [checks.Warning(problem, id="accounts.W001")]
