from django.db import models
from django.utils import timezone


class Follower(models.Model):
    """The one row that says how following arXiv is going."""

    next_round_at = models.DateTimeField(null=True)  # none before the first round
    is_round_requested = models.BooleanField(default=False)
    unfinished_rounds = models.PositiveIntegerField(default=0)  # in a row; retries slow down with it
    activity = models.TextField(default="")  # what a running round is doing, for readers
    problem = models.TextField(default="")  # why arXiv could not be read, until it can again

    def __str__(self) -> str:
        return self.activity or self.problem or "Idle"


class Limiter(models.Model):
    """The one row through which every process keeps to arXiv's rate."""

    last_request_at = models.DateTimeField(null=True)
    paused_until = models.DateTimeField(null=True)  # from Retry-After, or after a 403
    is_forbidden = models.BooleanField(default=False)  # the pause is for a 403

    def __str__(self) -> str:
        return "The limiter"


class FailedFetch(models.Model):
    at = models.DateTimeField(default=timezone.now, db_index=True)
    url = models.TextField("address")
    reason = models.TextField()

    class Meta:
        verbose_name_plural = "failed fetches"

    def __str__(self) -> str:
        return f"{self.url}: {self.reason}"


class FeedRead(models.Model):
    """The latest attempt to read one category's feed for one listing day."""

    class Outcome(models.TextChoices):
        WHOLE = "whole"
        EMPTY = "empty"
        PART = "part"  # stored, but cut short by arXiv or with bad items
        FAILED = "failed"  # or stale; nothing was stored

    day = models.DateField()
    category = models.CharField(max_length=40)
    outcome = models.CharField(max_length=6, choices=Outcome)
    at = models.DateTimeField()
    fingerprint = models.CharField(max_length=64, default="")  # of its ids, to recognise a repeat
    new_keys = models.JSONField(default=list)  # of the papers that it called new

    class Meta:
        constraints = [models.UniqueConstraint(fields=["day", "category"], name="feed_read_once")]

    def __str__(self) -> str:
        return f"{self.category} on {self.day}"


class Checkpoint(models.Model):
    """The one row that says which datestamps have been harvested. It never holds a resumption token."""

    covered_from = models.DateField()
    resume_from = models.DateField()
    # The New York date on which the latest finished harvest began. It vouches for no later listing.
    good_through = models.DateField(null=True)

    def __str__(self) -> str:
        return f"{self.covered_from} to {self.resume_from}"


class Sighting(models.Model):
    """A paper seen in a harvest with some datestamp. Listing days are worked out from these."""

    datestamp = models.DateField(db_index=True)
    paper_key = models.BigIntegerField()
    is_recent = models.BooleanField()  # young enough to have been new at about that time
    # What the change seems to have announced, until it is filed:
    replaced_from = models.DateField(null=True)  # the first day that could have listed its new version
    added_categories = models.TextField(default="")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["paper_key", "datestamp"], name="sighted_once")]

    def __str__(self) -> str:
        return f"{self.paper_key} on {self.datestamp}"


class Backfill(models.Model):
    """The one row that says how far back the harvest of earlier listings has got."""

    wanted = models.PositiveIntegerField()  # listings in all, when this pass began
    floor = models.DateField()  # the datestamp at which it gives up
    reached = models.DateField()  # every datestamp from here on has been harvested
    highest_keys = models.JSONField(default=dict)  # by datestamp, of the papers that could have been new
    retry_at = models.DateTimeField(null=True)  # after a failure

    def __str__(self) -> str:
        return f"Back to {self.reached}"

    @property
    def is_finished(self) -> bool:
        return self.reached <= self.floor
