from django import template
from django.urls import reverse

from peerrev.moderation.admin.links import desk_url

register = template.Library()
register.filter(desk_url)

_TABS = {
    "Desk": "index",
    "Proposals": "proposals_proposal_changelist",
    "Reports": "desk_report_changelist",
    "Papers": "papers_paper_changelist",
    "Listings": "papers_listing_changelist",
    "Words": "market_word_changelist",
    "Calls": "market_calledphrase_changelist",
    "Players": "accounts_user_changelist",
    "Trades": "market_trade_changelist",
    "Paired trades": "paired-trades",
    "Ledger": "market_transfer_changelist",
    "Log": "accounts_moderationentry_changelist",
}


@register.simple_tag
def desk_tabs() -> list[tuple[str, str]]:
    return [(name, reverse(f"admin:{route}")) for name, route in _TABS.items()]
