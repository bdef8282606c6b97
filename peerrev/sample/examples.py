"""Things for the sample's moderator to look at."""

from accounts.models import User
from market.proposals.models import Proposal
from market.proposals.proposing import propose


def add_proposal() -> Proposal:
    """Call once the first eight listings have settled: the term is in none of the first four."""
    return propose(user=User.objects.get(username="sample-engineer"), name="speculative decoding")
