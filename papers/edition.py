"""Reading and changing the site's one Edition row."""

from django.utils import timezone

from papers.models import Edition, new_stamp
from peerrev.core import sql


def current_edition() -> Edition:
    return sql.first(Edition, "") or Edition.objects.get_or_create(pk=1)[0]


def is_live() -> bool:
    """Whether this site has ever fetched papers from arXiv."""
    return current_edition().live_since is not None


def go_live() -> None:
    current_edition()
    Edition.objects.filter(live_since=None).update(live_since=timezone.now(), stamp=new_stamp())


def lock_papers() -> None:
    """Take turns at writing papers and listings, so that overlapping runs cannot store one twice.

    The market takes this lock after its own, never before.
    """
    Edition.objects.select_for_update().get_or_create(pk=1)


def expire_pages() -> None:
    """Call in the transaction that changes what a cached page shows. Every process sees it on commit."""
    Edition.objects.filter(pk=1).update(stamp=new_stamp())
