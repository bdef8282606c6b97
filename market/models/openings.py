from django.db import models
from django.db.models import Q
from django.utils import timezone

from market.models.books import Player, Side, Trade
from market.models.settlements import Settlement
from market.models.words import Word


class Opening(models.Model):
    """The market opened, and tried the standing orders. It stays open until there is a later listing."""

    day = models.DateField()  # the latest listing accounted for; after a holiday, later than the settlement's
    settlement = models.ForeignKey(Settlement, models.CASCADE, related_name="+")  # the latest, then
    is_live = models.BooleanField()
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.day.isoformat()


class Halt(models.Model):
    """A moderator's close of the market. There is at most one, and the next opening removes it."""

    reason = models.CharField(max_length=200)
    is_lifted = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.reason


class OrderQuerySet(models.QuerySet["Order"]):
    def standing(self) -> "OrderQuerySet":
        return self.filter(state=Order.State.OPEN)

    def end(self, state: str, reason: str = "") -> int:
        """An order ends once: one that has just filled is not cancelled after all."""
        why = {"reason": reason} if reason else {}
        return self.standing().update(state=state, ended_at=timezone.now(), **why)


class Order(models.Model):
    """A standing order. It reserves nothing."""

    class State(models.TextChoices):
        OPEN = "open"
        FILLED = "filled"
        CANCELLED = "cancelled"
        LAPSED = "lapsed"

    player = models.ForeignKey(Player, models.PROTECT, related_name="orders", db_index=False)
    word = models.ForeignKey(Word, models.PROTECT, related_name="orders", db_index=False)
    side = models.CharField(max_length=10, choices=[(Side.BUY.value, "Buy"), (Side.SELL.value, "Sell")])
    shares = models.BigIntegerField()
    limit_price = models.BigIntegerField()
    key = models.CharField(max_length=255)
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    reason = models.TextField(default="")  # why it last did not fill, or why the market cancelled it
    trade = models.OneToOneField(Trade, models.PROTECT, null=True, related_name="order")
    placed_after = models.DateField(null=True)  # later listings age it; unknown before the first settlement
    created_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)

    objects = OrderQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "key"], name="order_key_once"),
            models.CheckConstraint(condition=Q(shares__gt=0, limit_price__gt=0), name="order_signs"),
        ]
        indexes = [models.Index(fields=["id"], condition=Q(state="open"), name="order_standing")]

    def __str__(self) -> str:
        return f"{self.side} {self.shares} of word {self.word_id}"

    @property
    def is_buy(self) -> bool:
        return self.side == Side.BUY
