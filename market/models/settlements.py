from django.db import models

from market.models.words import Word
from papers.models import Paper


class Tally(models.Model):
    """A complete listing whose words have been counted."""

    day = models.DateField(primary_key=True)
    revision = models.PositiveIntegerField()  # the listing's, when it was counted
    new_papers = models.PositiveIntegerField()

    class Meta:
        verbose_name_plural = "tallies"

    def __str__(self) -> str:
        return self.day.isoformat()


class Usage(models.Model):
    """How many of a listing's new papers use a word, late arrivals included. No row means none."""

    word = models.ForeignKey(Word, models.CASCADE, related_name="usages", db_index=False)
    tally = models.ForeignKey(Tally, models.CASCADE, related_name="usages")
    used_by = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["word", "tally"], name="usage_once")]

    def __str__(self) -> str:
        return f"{self.used_by} on {self.tally_id}"


class Mention(models.Model):
    """A new paper that uses a word. Once its day has settled, the row never changes."""

    word = models.ForeignKey(Word, models.CASCADE, related_name="mentions", db_index=False)
    day = models.DateField()
    paper = models.ForeignKey(Paper, models.PROTECT, related_name="+", db_index=False)
    is_late = models.BooleanField(default=False)  # found after its day had settled, so it paid nothing

    class Meta:
        constraints = [models.UniqueConstraint(fields=["word", "day", "paper"], name="mention_once")]
        indexes = [models.Index(fields=["day", "paper"], name="mention_by_day")]

    def __str__(self) -> str:
        return f"word {self.word_id} on {self.day}"


class Settlement(models.Model):
    """Settlements are made in date order, so their ids rise with their days."""

    day = models.DateField(unique=True)
    revision = models.PositiveIntegerField()  # the listing's, when it settled
    new_papers = models.PositiveIntegerField()  # N
    window_papers = models.PositiveIntegerField()  # S
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.day.isoformat()


class WordPrice(models.Model):
    """What one settlement did to one word."""

    word = models.ForeignKey(Word, models.CASCADE, related_name="prices", db_index=False)
    settlement = models.ForeignKey(Settlement, models.CASCADE, related_name="prices")
    used_by = models.PositiveIntegerField()  # k
    price_before = models.BigIntegerField()
    price = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["word", "settlement"], name="word_settles_once")]

    def __str__(self) -> str:
        return f"word {self.word_id} at settlement {self.settlement_id}"
