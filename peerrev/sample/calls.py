"""The sample players' calls. The listings decide them, as they do anyone's."""

from accounts.models import User
from market.calls.calling import make_call
from papers.search.phrases import read_phrase

STAKE = 50
# After which listing each player calls which phrase, and on which side.
CALLS = {
    "sample-optimist": [
        (3, "benchmark", "over"),
        (4, "agent", "over"),
        (5, "memory", "over"),
        (8, "agent", "over"),
    ],
    "sample-contrarian": [(3, "benchmark", "under"), (4, "protocol", "under"), (5, "algorithm", "under")],
    "sample-engineer": [
        (3, "memory", "over"),
        (4, "algorithm", "under"),
        (5, "cache", "over"),
        (7, "memory", "under"),
    ],
}


def make_calls(*, after_listing: int) -> None:
    for handle, calls in CALLS.items():
        for listing, text, side in calls:
            if listing == after_listing:
                user, key = User.objects.get(username=handle), f"{listing}-{text}"
                make_call(user=user, phrase=read_phrase(text), side=side, credits=STAKE, key=key)
