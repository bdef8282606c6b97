"""Hiding papers, and listings that have not arrived."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.moderation_log import entries_about, record
from market.opening import settle_and_open
from market.refusals import NothingToChange
from papers.arxiv import voiding
from papers.arxiv.rounds import request_round
from papers.edition import current_edition
from papers.hiding import set_hidden
from papers.models import Listing, Paper
from peerrev.moderation.moderators import check_moderator


@transaction.atomic
def hide(*, moderator: User, paper: Paper, reason: str) -> None:
    check_moderator(moderator)
    if not set_hidden(paper=paper, hidden=True):
        raise NothingToChange("This paper is hidden already.")
    record(moderator=moderator, action="hide", target=paper, reason=reason)


@transaction.atomic
def restore(*, moderator: User, paper: Paper, reason: str) -> None:
    check_moderator(moderator)
    if not set_hidden(paper=paper, hidden=False):
        raise NothingToChange("This paper is not hidden.")
    record(moderator=moderator, action="restore", target=paper, reason=reason)


def void_listing(*, moderator: User, listing: Listing, reason: str) -> None:
    check_moderator(moderator)
    with transaction.atomic():
        voiding.void_listing(day=listing.day)
        record(moderator=moderator, action="void", target=listing, reason=reason)
    settle_and_open()  # later listings may have been waiting for this one


@transaction.atomic
def retry_fetching(*, moderator: User, reason: str) -> None:
    check_moderator(moderator)
    User.objects.select_for_update(no_key=True).get(pk=moderator.pk)  # a second click waits for the first
    request_round()
    recent = entries_about(current_edition()).filter(created_at__gt=timezone.now() - timedelta(minutes=1))
    if recent.filter(moderator=moderator, action="retry fetching", reason=reason.strip()).exists():
        return
    record(moderator=moderator, action="retry fetching", target=current_edition(), reason=reason)
