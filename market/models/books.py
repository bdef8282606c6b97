"""The books. Transfers and trades are the record; cash and holdings are their sums, as `audit` checks."""

from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from accounts.models import User
from market import pricing
from market.models.calls import Call
from market.models.settlements import Settlement
from market.models.words import Word


class Player(models.Model):
    user = models.OneToOneField(User, models.PROTECT, primary_key=True, related_name="player")
    cash = models.BigIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    is_public = models.BooleanField(default=True)  # their choice: ranked, profiled, named by trades
    is_excluded = models.BooleanField(default=False)  # a moderator's choice: kept out of the rankings
    # For "since your last visit": the latest settlement that they have seen, and the one seen before it.
    seen_day = models.DateField(null=True)
    seen_before_day = models.DateField(null=True)

    class Meta:
        constraints = [models.CheckConstraint(condition=Q(cash__gte=0), name="no_debt")]

    def __str__(self) -> str:
        return str(self.user)


class Holding(models.Model):
    """A player's shares in a word. There is no row for none."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="holdings", db_index=False)
    word = models.ForeignKey(Word, models.PROTECT, related_name="holdings")
    shares = models.BigIntegerField(default=0)
    cost = models.BigIntegerField(default=0)  # of the shares still held, before fees

    # Bought after `fresh_after`. A later settlement makes them ordinary without touching the row.
    fresh_shares = models.BigIntegerField(default=0)
    fresh_cost = models.BigIntegerField(default=0)
    fresh_after = models.ForeignKey(Settlement, models.PROTECT, related_name="+", db_index=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "word"], name="holding_once"),
            models.CheckConstraint(condition=Q(shares__gt=0), name="no_short_sales"),
            models.CheckConstraint(
                condition=Q(fresh_shares__gte=0, fresh_shares__lte=F("shares")), name="fresh_shares_are_held"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.shares} of word {self.word_id}"

    def fresh(self, latest: Settlement | None) -> pricing.Fresh:
        return fresh_part(self.fresh_shares, self.fresh_cost, bought_after=self.fresh_after_id, latest=latest)


def fresh_part(shares: int, cost: int, *, bought_after: int, latest: Settlement | None) -> pricing.Fresh:
    return pricing.Fresh(shares, cost) if latest and latest.id == bought_after else pricing.NOTHING_FRESH


class Side(models.TextChoices):
    BUY = "buy"
    SELL = "sell"
    # Shares that leave a player without an order
    DELISTING = "delisting"
    FORFEIT = "forfeit"


class Trade(models.Model):
    """Append-only. Every change of a holding is one, so past holdings follow from these alone."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="trades", db_index=False)
    word = models.ForeignKey(Word, models.PROTECT, related_name="trades", db_index=False)
    side = models.CharField(max_length=10, choices=Side)
    shares = models.BigIntegerField()
    amount = models.BigIntegerField()  # before the fee
    fee = models.BigIntegerField()
    price_before = models.BigIntegerField()
    price_after = models.BigIntegerField()
    limit_price = models.BigIntegerField(null=True)
    key = models.CharField(max_length=255, null=True)  # noqa: DJ001 - nulls are exempt from "key_once"
    settlement = models.ForeignKey(Settlement, models.PROTECT, related_name="trades")  # the latest, then
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "key"], name="key_once"),
            models.CheckConstraint(condition=Q(shares__gt=0, amount__gte=0, fee__gte=0), name="trade_signs"),
        ]
        indexes = [models.Index(fields=["word", "id"], name="trade_by_word")]

    def __str__(self) -> str:
        return f"{self.side} {self.shares} of word {self.word_id}"

    @property
    def is_buy(self) -> bool:
        return self.side == Side.BUY

    @property
    def quote(self) -> pricing.Quote:
        return pricing.Quote(self.is_buy, self.shares, self.amount, self.fee, self.price_after)

    @property
    def share_change(self) -> int:
        return self.shares if self.is_buy else -self.shares


class Transfer(models.Model):
    """Append-only. Credits moving between a player and the house account that `kind` names.

    One row is both sides, so the books cannot be out of balance, and no row can go from player to player.
    """

    class Kind(models.TextChoices):
        GRANT = "grant"
        TRADE = "trade"
        FEE = "fee"
        ROYALTY = "royalty"
        REVERSAL = "reversal"
        FORFEIT = "forfeit"
        STAKE = "stake"
        WINNINGS = "winnings"
        REFUND = "refund"  # of a stake

        @classmethod
        def of_payout(cls, state: str) -> "Transfer.Kind":
            return cls.WINNINGS if state == Call.State.WON else cls.REFUND

    player = models.ForeignKey(Player, models.PROTECT, related_name="transfers", db_index=False)
    kind = models.CharField(max_length=10, choices=Kind)
    amount = models.BigIntegerField()  # positive toward the player
    trade = models.ForeignKey(Trade, models.PROTECT, null=True, related_name="transfers", db_index=False)
    settlement = models.ForeignKey(Settlement, models.PROTECT, null=True, related_name="+", db_index=False)
    call = models.ForeignKey(Call, models.PROTECT, null=True, related_name="transfers", db_index=False)
    reverses = models.ForeignKey("self", models.PROTECT, null=True, related_name="reversals", db_index=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=~Q(amount=0), name="transfer_moves_something"),
            models.UniqueConstraint(fields=["player"], condition=Q(kind="grant"), name="granted_once"),
            models.UniqueConstraint(
                fields=["settlement", "player"], condition=Q(settlement__isnull=False), name="paid_once"
            ),
            models.UniqueConstraint(
                fields=["reverses"], condition=Q(reverses__isnull=False), name="reversed_once"
            ),
            models.UniqueConstraint(
                fields=["call", "kind"], condition=Q(call__isnull=False), name="call_moves_once"
            ),
        ]
        indexes = [models.Index(fields=["player", "id"], name="transfer_by_player")]

    def __str__(self) -> str:
        return f"{self.kind} {self.id}"


class Worth(models.Model):
    """A player's worth just after a settlement, for charts and rankings. It moves no money."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="worths", db_index=False)
    settlement = models.ForeignKey(Settlement, models.CASCADE, related_name="worths")
    worth = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "settlement"], name="worth_once")]

    def __str__(self) -> str:
        return f"player {self.player_id} at settlement {self.settlement_id}"
