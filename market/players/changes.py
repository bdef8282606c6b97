"""What became of a player's worth between two settlements, in parts that add up to it."""

from dataclasses import dataclass, replace
from datetime import date, timedelta

from django.db.models import Sum

from accounts.models import User
from market.constants import GRANT
from market.models import Settlement, Trade, Transfer, Worth
from market.players.earnings import Gain, Royalty, call_results, gains_at, royalties_of, total_of


@dataclass(frozen=True)
class Change:
    worth: int  # at the end
    gain: Gain
    by_word: dict[int, Gain]  # by id, for the words that had a part in it
    royalties: list[Royalty]


def change_between(user: User, since: Settlement | None, through: Settlement) -> Change | None:
    """From the grant, if there is no `since`. None for someone who had not played by the end."""
    after = since.id if since else 0
    recorded = Worth.objects.filter(player=user.pk, settlement__in=[after, through.id])
    worths = dict(recorded.values_list("settlement", "worth"))
    if through.id not in worths:
        return None
    first_day = since.day + timedelta(days=1) if since else date.min
    royalties = royalties_of(user, since=first_day, until=through.day)
    by_word = _changes_by_word(user, since, through, royalties)
    reversals = Transfer.objects.filter(
        player=user.pk, kind=Transfer.Kind.REVERSAL, created_at__lte=through.created_at
    )
    if since:
        reversals = reversals.filter(created_at__gt=since.created_at)
    known = replace(
        total_of(by_word.values()),
        price=0,
        corrections=reversals.aggregate(total=Sum("amount", default=0))["total"],
        calls=call_results(user, after=after, through=through.id),
    )
    # The whole is that of the recorded worths, as in the margin, the chart and the rankings.
    whole = worths[through.id] - worths.get(after, GRANT)
    return Change(worths[through.id], replace(known, price=whole - known.total), by_word, royalties)


def _changes_by_word(
    user: User, since: Settlement | None, through: Settlement, royalties: list[Royalty]
) -> dict[int, Gain]:
    """Only trading costs fees. A holding that falls would cost less to sell, which is part of its fall."""
    before = gains_at(user, since, []) if since else {}
    trades = Trade.objects.filter(player=user.pk, settlement__lt=through.id)
    traded = set(trades.filter(settlement__gte=since.id if since else 0).values_list("word", flat=True))
    changes = {}
    for word, gain in gains_at(user, through, royalties).items():
        change = gain - before.get(word, Gain())
        fees = min(change.fees, 0) if word in traded else 0
        if change != Gain():
            changes[word] = replace(change, price=change.price + change.fees - fees, fees=fees)
    return changes
