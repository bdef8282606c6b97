"""Telling readers, the terminal and moderators how a round is going."""

import logging
from collections.abc import Callable

from django.db import transaction

from papers.arxiv.models import FailedFetch, Follower
from papers.edition import Topic, expire_pages
from papers.models import Listing

logger = logging.getLogger("papers.arxiv")

WAYS_WITHOUT_ARXIV = (
    "Without arXiv, you can try the sample edition with `peerrev serve --sample`, "
    "or import a file with `peerrev import_papers FILE`."
)


def follower() -> Follower:
    return Follower.objects.first() or Follower(pk=1)


def show(**texts: str) -> None:
    """Change the `activity` or the `problem` that pages show."""
    if not Follower.objects.filter(**texts).exists():
        with transaction.atomic():
            Follower.objects.update_or_create(pk=1, defaults=texts)
            expire_pages(Topic.FETCHING)


class Progress:
    def __init__(self, say: Callable[[str], None] = logger.info, *, is_quiet: bool = False) -> None:
        """Quiet work is nothing that readers wait for, so pages do not speak of it."""
        self.say = say
        self.has_had_answer = self.has_warned = is_quiet

    def answered(self) -> None:
        if not self.has_had_answer:
            self.has_had_answer = True
            show(problem="")

    def failed(self, url: str, reason: str) -> None:
        FailedFetch.objects.create(url=url, reason=reason)
        logger.warning("%s: %s", url, reason)
        if not (self.has_had_answer or self.has_warned):  # at once, as the retries may take minutes
            self.has_warned = True
            show(problem=reason)
            if not Listing.objects.exists():
                logger.warning("arXiv cannot be reached. %s", WAYS_WITHOUT_ARXIV)
