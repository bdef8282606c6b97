"""Things for the sample's moderator to look at."""

from accounts.models import User
from market.proposals.models import Proposal
from market.proposals.proposing import propose
from market.words.vocabulary import find_word
from peerrev.moderation.models import Report
from peerrev.moderation.reports.filing import file_report


def add_proposal() -> Proposal:
    """Call once the first eight listings have settled: the term is in none of the first four."""
    return propose(user=User.objects.get(username="sample-engineer"), name="speculative decoding")


def add_report() -> Report:
    """The word has a holder, so delisting it shows a payout."""
    return file_report(
        reporter=User.objects.get(username="sample-physicist"),
        target=find_word("memory"),
        ground=Report.Ground.MISCOUNTED,
        text="It pays for computer memory and for memory in the brain alike. Is that meant to be one word?",
    )
