"""Following arXiv's services when they move, and nowhere else."""

import httpx
from django.conf import settings

MOST_HOPS = 3


def may_follow(source: httpx.URL, target: httpx.URL) -> bool:
    is_arxiv = all(f".{url.host}".endswith(".arxiv.org") for url in (source, target))
    return (is_arxiv or target.host == source.host) and target.scheme in ("https", source.scheme)


class Moves:
    """Where the services have said that they are now, so that a round is redirected only once."""

    def __init__(self) -> None:
        self._bases: dict[str, str] = {}

    def note(self, asked: str, found_at: str) -> None:
        if base := _base_of(asked):
            rest = asked.removeprefix(base)
            if found_at.endswith(rest):
                self._bases[base] = found_at.removesuffix(rest)

    def current(self, url: str) -> str:
        base = _base_of(url)
        return self._bases.get(base, base) + url.removeprefix(base)


def _base_of(url: str) -> str:
    bases = (f"{settings.ARXIV_RSS_URL}/rss", settings.ARXIV_OAI_URL)
    return next((base for base in bases if url.startswith(base)), "")
