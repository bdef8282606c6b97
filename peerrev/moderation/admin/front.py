"""The front page, and its actions on the whole site."""

from datetime import date
from typing import Any

from django.db.models import Count, Max, Min

from accounts.models import ModerationEntry, User
from accounts.outbox import delayed_mail
from market.announcements import first_awaited, last_public_day
from market.models import Halt, Word
from market.proposals.deciding import pending_proposals
from market.proposals.opening_words import shortfall
from market.settlements.settling import latest_settlement
from papers.arxiv import status
from papers.arxiv.days import incomplete_days
from papers.edition import current_edition, is_live
from peerrev.moderation.actions import hours, papers
from peerrev.moderation.actions.reports import reports_for
from peerrev.moderation.admin import forms
from peerrev.moderation.admin.actions import Action
from peerrev.moderation.admin.links import with_targets
from peerrev.moderation.admin.new_words import LIST_OPENING_WORDS
from peerrev.moderation.models import Report

SHOWN = 8

ACTIONS = [
    Action(
        "close-market",
        "Close the market",
        hours.close_market,
        "Nobody can trade until a moderator lifts the close. Listings still settle and pay, "
        "and players can still place and cancel standing orders.",
        "The market is closed.",
        form=forms.CloseForm,
    ),
    Action(
        "lift-close",
        "Lift the close",
        hours.lift_close,
        "The market opens and standing orders are tried, unless it is also waiting for a listing.",
        "The close is lifted.",
    ),
    Action(
        "retry-fetching",
        "Retry fetching",
        papers.retry_fetching,
        "The site asks arXiv again for whatever is missing, without waiting for its next attempt. "
        "A site that runs offline does so when it is next online.",
        "A new attempt has been asked for. Reload this page to see how it goes.",
        form=forms.RetryForm,
    ),
    LIST_OPENING_WORDS,
]


def context(moderator: User) -> dict[str, Any]:
    """Queues are oldest first."""
    reports = reports_for(moderator).filter(state=Report.State.OPEN).order_by("id")
    proposals, failures, days = pending_proposals(), status.recent_failures(), _missing_days()
    latest_entries = ModerationEntry.objects.select_related("moderator").order_by("-id")[:5]
    return {
        "proposals": proposals[:SHOWN],
        "proposal_count": proposals.count(),
        "reports": reports[:SHOWN],
        "report_count": reports.count(),
        "days": days[:SHOWN],
        "day_count": len(days),
        "failures": failures[:3],
        "failure_count": failures.count(),
        "delayed_mail": delayed_mail().aggregate(
            count=Count("id"), since=Min("created_at"), problem=Max("problem")
        ),
        "is_live": is_live(),
        "freshness": status.freshness(),
        "is_halted": Halt.objects.filter(is_lifted=False).exists(),
        "frozen": Word.objects.filter(state=Word.State.FROZEN).order_by("slug"),
        "missing_words": len(shortfall().listable),
        "history": with_targets(list(latest_entries)),
    }


def _missing_days() -> list[date]:
    """Incomplete listings, and the one that keeps the market closed even if nothing of it has come."""
    days = set(incomplete_days())
    if (live_since := current_edition().live_since) and (
        awaited := first_awaited(latest=latest_settlement(), live_since=live_since, through=last_public_day())
    ):
        days.add(awaited)
    return sorted(days)
