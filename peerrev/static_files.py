import hashlib
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage


class VersionedStorage(StaticFilesStorage):
    """Adds a digest of each file to its address, so that browsers may keep it and still see an upgrade."""

    def url(self, name: str | None) -> str:
        address = super().url(name)
        # Stylesheets name fonts without a version, and a preload helps only under the same address.
        if not name or name.endswith((".woff2", "/")) or settings.DEBUG:
            return address
        return f"{address}?v={_digest(name)}"


@cache
def _digest(name: str) -> str:
    path = finders.find(name)
    if not path:
        raise ValueError(f"There is no static file {name!r}")
    return hashlib.sha256(Path(path).read_bytes()).hexdigest()[:8]
