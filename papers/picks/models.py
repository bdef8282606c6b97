from collections.abc import Sequence

from django.db import models
from django.utils import timezone

from accounts.models import User
from papers.models import Paper
from peerrev.core.derived import derived

METHOD = 8  # raise it when the arithmetic changes, and what was stored is worked out again
LONGEST_NAME = 60
SHORT_NAME = 45  # letters, which leave room on a pick's line for the rest of its reason
LONGEST_DESCRIPTION = 5000


def name_from(words: Sequence[str]) -> str:
    """The first three, or as many as are short enough."""
    names = [", ".join(words[:count]) for count in (3, 2, 1)]
    return next((name for name in names if len(name) <= SHORT_NAME), names[-1])


class Rating(models.Model):
    class Value(models.IntegerChoices):
        MORE = 1
        LESS = -1

    user = models.ForeignKey(User, models.CASCADE, related_name="ratings", db_index=False)
    paper = models.ForeignKey(Paper, models.CASCADE, related_name="+")
    value = models.SmallIntegerField(choices=Value)
    rated_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "paper"], name="rated_once"),
            models.CheckConstraint(condition=models.Q(value__in=[1, -1]), name="rating_is_more_or_less"),
        ]

    def __str__(self) -> str:
        return f"paper {self.paper_id} rated by user {self.user_id}"


class Interest(models.Model):
    """Some of a reader's papers that are about one thing, or words that she typed, or both."""

    class State(models.TextChoices):
        ACTIVE = "active"
        PAUSED = "paused"  # brings no picks, and goes on gathering her papers
        REMOVED = "removed"  # kept so that its papers do not form it again, and to be brought back

    user = models.ForeignKey(User, models.CASCADE, related_name="interests")
    state = models.CharField(max_length=10, choices=State, default=State.ACTIVE)
    given_name = models.CharField(max_length=LONGEST_NAME, default="")
    description = models.TextField(default="")  # as she typed or pasted it
    words = models.JSONField(default=list)  # the most telling first
    members = models.JSONField(default=list)  # the keys of its examples, newest first
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.given_name or name_from(self.words) or "Your papers"

    @property
    def is_chosen(self) -> bool:
        """Whether she has had a say in it."""
        return bool(self.given_name or self.description) or self.state == self.State.PAUSED

    @property
    def is_empty(self) -> bool:
        """Whether nothing is left that a paper could be compared with, or that she typed and still wants."""
        is_named = bool(self.given_name) and self.state != self.State.REMOVED
        return not (self.members or self.description or is_named)


@derived(rebuild=None)
class StoredRanking(models.Model):
    """One listing in one reader's order, good for as long as what it was made from stays the same."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    day = models.DateField(db_index=True)
    made_from = models.CharField(max_length=100)
    paper_keys = models.BinaryField()  # best first
    details = models.TextField()  # JSON: the picks with their reasons, and her ratings of the day's papers
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "day"], name="ranked_once")]

    def __str__(self) -> str:
        return f"{self.day} ranked for user {self.user_id}"


@derived(rebuild=None)
class StoredBackground(models.Model):
    """What recent papers teach about words, so that only one process need work it out. There is one row."""

    token = models.CharField(max_length=32)  # new each time
    method = models.PositiveSmallIntegerField()
    papers = models.PositiveIntegerField()
    newest_key = models.BigIntegerField()
    arrays = models.BinaryField()  # in NumPy's .npz format, without pickles

    def __str__(self) -> str:
        return f"background of {self.papers} papers"
