"""The sample's invented players and its moderator."""

from django.utils.crypto import salted_hmac

from accounts.models import User
from accounts.users import create_user
from market import pricing
from market.constants import CREDIT
from market.models import Side
from market.trades import trading
from market.words.vocabulary import find_word
from peerrev.moderation.moderators import appoint_moderator

MODERATOR = "sample-moderator"

# After which listing each player buys which word, and for how many credits.
PURCHASES = {
    "sample-optimist": [(3, "agent", 5000), (5, "benchmark", 2500), (7, "agent", 1500)],
    "sample-physicist": [(3, "quantum", 3500), (4, "symmetry", 2000), (6, "lattice", 2000)],
    "sample-indexer": [(4, word, 1500) for word in ("agent", "algorithm", "benchmark", "memory", "quantum")],
    "sample-contrarian": [(5, "torus", 3000), (6, "galaxy", 2500), (8, "consensus", 2000)],
    "sample-engineer": [(4, "memory", 4000), (7, "protocol", 3000)],
}


def moderator_password() -> str:
    """Follows from this site's secret key, so it is the same at every start and on no other machine."""
    return salted_hmac("sample moderator", MODERATOR).hexdigest()[:16]


def create_players() -> None:
    for handle in PURCHASES:
        create_user(handle=handle, is_sample=True)
    appoint_moderator(user=create_user(handle=MODERATOR, password=moderator_password(), is_sample=True))


def make_trades(*, after_listing: int) -> None:
    for handle, purchases in PURCHASES.items():
        user = User.objects.get(username=handle)
        for listing, name, credits in purchases:
            if listing == after_listing:
                word = find_word(name)
                shares = pricing.affordable_shares(word.price, credits * CREDIT)
                trading.trade(user=user, word=word, side=Side.BUY, shares=shares, key=f"{listing}-{name}")
