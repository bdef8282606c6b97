from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from market.proposals.models import Proposal
from market.proposals.previews import preview_proposal
from peerrev.moderation.actions import proposals
from peerrev.moderation.admin import forms
from peerrev.moderation.admin.actions import Action
from peerrev.moderation.admin.pages import Pages
from peerrev.moderation.admin.site import desk


def _is_pending(proposal: Proposal) -> bool:
    return proposal.state == Proposal.State.PENDING


def _preview(proposal: Proposal) -> dict[str, Any]:
    return {"preview": preview_proposal(proposal)} if _is_pending(proposal) else {}


@admin.register(Proposal, site=desk)
class ProposalPages(Pages[Proposal]):
    heading = "Proposals"
    search_label = "Word"
    views = {"waiting": Q(state=Proposal.State.PENDING), "all": Q()}
    row_actions = [
        Action(
            "approve",
            "Approve",
            proposals.approve,
            "The word goes on the market at once, with exactly these forms. Only delisting takes it off.",
            "The word is on the market.",
            form=forms.ApprovalForm,
            applies=_is_pending,
            check=proposals.check_may_decide,
            preview=_preview,
            template="admin/approve.html",
        ),
        Action(
            "reject",
            "Reject",
            proposals.reject,
            "The proposal is closed, and the proposer reads why.",
            "The proposal is turned down.",
            form=forms.RejectionForm,
            applies=_is_pending,
            check=proposals.check_may_decide,
        ),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Proposal]:
        return Proposal.objects.select_related("proposer", "word")

    def search(self, request: HttpRequest, rows: QuerySet[Proposal], text: str) -> QuerySet[Proposal]:
        return rows.filter(name__icontains=text)

    def row_context(self, request: HttpRequest, row: Proposal) -> dict[str, Any]:
        return _preview(row)
