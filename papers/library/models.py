from django.db import models
from django.utils import timezone

from accounts.models import User
from papers.models import Paper

LONGEST_NOTE = 10_000


class SavedPaper(models.Model):
    """A paper in one reader's library. Nobody else sees it, or its note."""

    user = models.ForeignKey(User, models.CASCADE, related_name="saved_papers", db_index=False)
    paper = models.ForeignKey(Paper, models.CASCADE, related_name="+")
    note = models.TextField(default="")
    note_words = models.TextField(default="")  # as search compares them, with a space on either side of each
    saved_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "paper"], name="saved_once")]

    def __str__(self) -> str:
        return f"paper {self.paper_id} saved by user {self.user_id}"


class FeedKey(models.Model):
    """The secret in the address of a reader's own feed.

    Unlike an API token it is kept as it is, so that it can be shown again: it only opens a list of
    public papers, which anyone who could read this table could work out from the watches beside it.
    """

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="feed_key")
    secret = models.CharField(max_length=64, unique=True)

    def __str__(self) -> str:
        return f"feed key of user {self.user_id}"
