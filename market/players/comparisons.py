"""A player's return beside the yardsticks', over the same listings and from the same worth."""

from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal

from accounts.models import User
from market.amounts import as_credits
from market.charts import Reading
from market.constants import GRANT
from market.models import Settlement, Worth
from market.players.rankings import Period
from market.players.worths import settlement_before_first_trade
from market.players.yardsticks import Start, Yardstick, yardsticks_from
from market.settlements.settling import latest_settlement


@dataclass(frozen=True)
class Result:
    yardstick: Yardstick | None  # None for the player
    worth: int
    percent: Decimal


@dataclass(frozen=True)
class Comparison:
    start: Start
    through: date
    own: Result | None  # None for someone who had not played by then
    market: Result
    fields: list[Result]

    @property
    def best_first(self) -> list[Result]:
        return sorted(filter(None, [self.own, self.market, *self.fields]), key=lambda each: -each.worth)

    @property
    def standing(self) -> str:
        """The player's, for before "the whole market"."""
        lead = self.own.percent - self.market.percent if self.own else 0
        return "ahead of" if lead > 0 else "behind" if lead < 0 else "level with"

    def beside(self, readings: list[Reading], yardsticks: list[Yardstick]) -> list[Reading]:
        """Yardsticks move only with listings, so they have no reading for now."""

        def worths(day: date) -> tuple[Decimal, ...]:
            return tuple(as_credits(each.worth_on(day, self.start)) for each in yardsticks)

        return [replace(each, beside=worths(each.day)) if each.day else each for each in readings]


def compare_since(day: date, user: User) -> Comparison | None:
    """From a listing at which the player had a worth, or after which she began."""
    worth = _worth_on(day, user)
    return _compare(Start(day, GRANT if worth is None else worth, is_in_cash=worth is None), user)


def compare_in_period(period: Period, user: User | None = None) -> Comparison | None:
    """Over a ranking's listings, or those of them that the player has played."""
    latest = latest_settlement()
    if latest is None:
        return None
    base = period.base(latest.day)
    began = settlement_before_first_trade(user) if user else None
    if user and began and began.day < latest.day:
        return compare_since(max(began.day, base.day if base else date.min), user)
    if base:
        return _compare(Start(base.day, GRANT, is_in_cash=False), None)
    return _compare(Start(_day_play_began(), GRANT, is_in_cash=True), None)


def _compare(start: Start, user: User | None) -> Comparison | None:
    yardsticks = yardsticks_from(start.day)
    if not yardsticks:
        return None
    through = max(yardsticks[0].yields)

    def result(yardstick: Yardstick | None, worth: int) -> Result:
        percent = Decimal(100 * (worth - start.worth)) / max(start.worth, GRANT)  # as in the rankings
        return Result(yardstick, worth, round(percent, 2) or Decimal(0))

    market, *fields = (result(each, each.worth_on(through, start)) for each in yardsticks)
    worth = _worth_on(through, user) if user else None
    return Comparison(start, through, None if worth is None else result(None, worth), market, fields)


def _worth_on(day: date, user: User) -> int | None:
    return Worth.objects.filter(player=user.pk, settlement__day=day).values_list("worth", flat=True).first()


def _day_play_began() -> date:
    """The listing before the first that anyone played through, or else the site's first."""
    played = Worth.objects.order_by("settlement_id").values_list("settlement", flat=True).first()
    before = Settlement.objects.filter(id__lt=played or 0).order_by("-day").first()
    return (before or Settlement.objects.earliest("day")).day
