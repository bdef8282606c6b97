"""How large a lab may grow, and how fast one person may act. Services apply them, so the API has them too."""

from accounts import rate_limits
from accounts.models import User
from accounts.rate_limits import HOUR, Limit
from peerrev.core.refusals import Refusal

MOST_MEMBERS = 1_000
MOST_LABS = 50  # that one person is in
MOST_ON_AGENDA = 2_000
MOST_ON_AGENDA_BY_ONE = 100  # so that no member can fill it; an owner may
MOST_SUGGESTIONS = 20_000  # in one lab, with its archive
MOST_COMMENTS = 1_000  # under one suggestion

NEW_LABS = Limit("new labs", 60, HOUR)
JOINING = Limit("attempts to join", 120, HOUR)
SUGGESTING = Limit("suggestions", 600, HOUR)
VOTING = Limit("votes", 2_000, HOUR)
COMMENTING = Limit("comments", 120, HOUR)


class Full(Refusal):
    code = "limit_reached"


class TooFast(Refusal):
    code = "throttled"
    status = 429

    def __init__(self, limit: Limit, wait: int) -> None:
        when = rate_limits.in_words(wait)
        super().__init__(f"The limit is {limit.count:,} {limit.name} an hour. Please try again in {when}.")
        self.wait = wait


def charge(limit: Limit, user: User) -> None:
    if wait := rate_limits.seconds_to_wait_for(limit, str(user.pk)):
        raise TooFast(limit, wait)
