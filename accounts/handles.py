"""What makes a public handle."""

import re

from django.core.validators import RegexValidator

MAX_LENGTH = 30

# ASCII only, so that letter case folds alike on both databases and no handle can pass for another.
VALIDATORS = [
    RegexValidator(
        rf"\A[A-Za-z0-9][A-Za-z0-9._-]{{1,{MAX_LENGTH - 1}}}\Z",
        f"A handle has 2 to {MAX_LENGTH} unaccented letters, digits, dots, hyphens or underscores, "
        "and starts with a letter or a digit.",
    )
]

_RESERVED = re.compile(r"(admin(istrator)?|mod(erator)?|staff|support|house|arxiv|peerrev(enue)?)s?\d*")


def is_reserved(handle: str) -> bool:
    """Whether a handle poses as the site, its staff, a sample player or a deleted account."""
    lower = handle.lower()
    return lower.startswith(("sample-", "deleted-")) or bool(_RESERVED.fullmatch(re.sub(r"[._-]", "", lower)))
