"""What a player has been worth."""

from django.db.models import Min, Q

from accounts.models import User
from market.amounts import as_credits
from market.charts import Reading
from market.constants import GRANT
from market.models import Call, Settlement, Trade, Worth


def worth_history(user: User, *, now: int | None = None, listings: int | None = None) -> list[Reading]:
    """From the grant, at the listing before the first trade or call, through each settlement since."""
    recorded = Worth.objects.filter(player=user.pk).order_by("-settlement_id")
    worths = list(recorded.values_list("settlement__day", "worth")[:listings])
    if len(worths) != listings and (start := settlement_before_first_trade(user)):
        worths.append((start.day, GRANT))
    readings = [Reading(day, as_credits(worth)) for day, worth in reversed(worths)]
    if readings and now is not None and round(readings[-1].line or 0, 2) != round(as_credits(now), 2):
        readings.append(Reading(None, as_credits(now)))
    return readings


def settlement_before_first_trade(user: User) -> Settlement | None:
    """Or before the first call, if that came sooner."""
    traded = Trade.objects.filter(player=user.pk).values("player").annotate(first=Min("settlement"))
    called = Call.objects.filter(player=user.pk).values("player").annotate(first=Min("made_after"))
    firsts = Settlement.objects.filter(Q(id__in=traded.values("first")) | Q(id__in=called.values("first")))
    return firsts.order_by("id").first()
