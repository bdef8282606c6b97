"""Calls: over or under on a phrase. Stakes and winnings are transfers, which `audit` works out again."""

from decimal import Decimal

from django.db import models
from django.db.models import Q
from django.utils import timezone

from market import call_terms
from market.models.settlements import Settlement


class CalledPhrase(models.Model):
    """A phrase in the archive where it is measured. All calls on it share its counts."""

    key = models.TextField()  # AbstractPhrase.key, the same for all spellings
    text = models.CharField(max_length=200)  # as first typed; `read_phrase` gives the phrase again
    archive = models.CharField(max_length=20)
    # A moderator's choice: it takes no new calls, and only their makers see its old ones.
    is_blocked = models.BooleanField("blocked", default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["key", "archive"], name="called_phrase_once")]

    def __str__(self) -> str:
        return f"{self.text} in {self.archive}"


class PhraseCount(models.Model):
    """Append-only. What a settlement found for a phrase with open calls."""

    phrase = models.ForeignKey(CalledPhrase, models.PROTECT, related_name="counts", db_index=False)
    settlement = models.ForeignKey(Settlement, models.PROTECT, related_name="phrase_counts")
    papers = models.PositiveIntegerField()  # that use the phrase
    of = models.PositiveIntegerField()  # the archive's new papers
    paper_keys = models.JSONField()  # of those that use it

    class Meta:
        constraints = [models.UniqueConstraint(fields=["phrase", "settlement"], name="phrase_counted_once")]

    def __str__(self) -> str:
        return f"phrase {self.phrase_id} at settlement {self.settlement_id}"


class CallQuerySet(models.QuerySet["Call"]):
    def open(self) -> "CallQuerySet":
        return self.filter(state=Call.State.OPEN)

    def showable(self) -> "CallQuerySet":
        """Those whose phrase others may be shown. Whether their maker may be named is another matter."""
        return self.filter(phrase__is_blocked=False).exclude(state=Call.State.VOID)


class Call(models.Model):
    """Its terms never change, and it ends once."""

    class Side(models.TextChoices):
        OVER = "over"
        UNDER = "under"

    class State(models.TextChoices):
        OPEN = "open"
        WON = "won"
        LOST = "lost"
        TIED = "tied"
        WITHDRAWN = "withdrawn"
        VOID = "void"

    player = models.ForeignKey("market.Player", models.PROTECT, related_name="calls", db_index=False)
    phrase = models.ForeignKey(CalledPhrase, models.PROTECT, related_name="calls")
    text = models.CharField(max_length=200)  # the phrase as this player spelt it
    side = models.CharField(max_length=5, choices=Side)
    stake = models.BigIntegerField()
    line = models.PositiveIntegerField()  # in hundredths of a paper per 1,000
    key = models.CharField(max_length=255)
    made_after = models.ForeignKey(Settlement, models.PROTECT, related_name="calls_made")  # the latest, then
    created_at = models.DateTimeField(default=timezone.now)

    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    # The settlement that decided it, or the latest when it ended in another way.
    ended_in = models.ForeignKey(Settlement, models.PROTECT, null=True, related_name="calls_ended")
    reason = models.TextField(default="")  # why it is void

    objects = CallQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "key"], name="call_key_once"),
            models.UniqueConstraint(
                fields=["player", "phrase"], condition=Q(state="open"), name="one_open_call_a_phrase"
            ),
            models.CheckConstraint(condition=Q(stake__gt=0), name="call_has_a_stake"),
        ]

    def __str__(self) -> str:
        return f"call {self.pk} of player {self.player_id}"

    @property
    def is_open(self) -> bool:
        return self.state == Call.State.OPEN

    @property
    def per_thousand(self) -> Decimal:
        return call_terms.as_line(self.line)

    @property
    def payout(self) -> int:
        return call_terms.payout(state=self.state, stake=self.stake)
