"""What has happened to a player since their last visit."""

from dataclasses import dataclass

from django.db.models import F, Q

from accounts.models import User
from market.models import Order, Player, Settlement, Word
from market.players.changes import change_between
from market.players.earnings import Gain
from market.players.worths import settlement_before_first_trade
from market.settlements.settling import latest_settlement


@dataclass(frozen=True)
class News:
    """From the settlement that the player last saw to the latest."""

    is_first_visit: bool
    listings: int
    gain: Gain
    uses: int  # a paper that uses two of the player's words is two
    orders_filled: int
    best: tuple[Word, Gain] | None
    worst: tuple[Word, Gain] | None


def record_visit(*, user: User) -> None:
    """The first visit after a settlement starts new news, which then stays until the next settlement."""
    latest = latest_settlement()
    if latest is None:
        return
    behind = Player.objects.filter(Q(seen_day=None) | Q(seen_day__lt=latest.day), pk=user.pk)
    if behind.exists():  # so that most visits need no write lock
        behind.update(seen_before_day=F("seen_day"), seen_day=latest.day)


def news_for(user: User) -> News | None:
    """Nothing for a player whom no listing has touched since. This records no visit."""
    player = Player.objects.filter(pk=user.pk).first()
    latest, start = latest_settlement(), settlement_before_first_trade(user)
    if player is None or latest is None or start is None:
        return None
    seen = player.seen_before_day if player.seen_day == latest.day else player.seen_day
    since = Settlement.objects.get(day=seen) if seen and seen > start.day else start
    change = change_between(user, since, latest)
    if change is None or not (change.by_word or change.gain.parts):
        return None
    words = Word.objects.in_bulk(change.by_word)
    ranked = sorted(
        ((words[key], gain) for key, gain in change.by_word.items()), key=lambda pair: pair[1].total
    )
    has_choice = len(ranked) > 1  # one word is neither the best nor the worst
    return News(
        is_first_visit=seen is None,
        listings=Settlement.objects.filter(day__gt=since.day).count(),
        gain=change.gain,
        uses=sum(royalty.used_by for royalty in change.royalties),
        orders_filled=Order.objects.filter(player=player, trade__settlement__gt=since.id).count(),
        best=ranked[-1] if has_choice and ranked[-1][1].total > 0 else None,
        worst=ranked[0] if has_choice and ranked[0][1].total < 0 else None,
    )
