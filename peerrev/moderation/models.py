from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from market.models import Word
from papers.models import Paper
from peerrev.labs.models import Comment


class ReportedComment(models.Model):
    """A lab's comment as it was when first reported. This is all that moderators see of a lab."""

    original = models.OneToOneField(Comment, models.SET_NULL, null=True, related_name="+")
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    text = models.TextField()  # empty once the author has deleted their account
    removed_at = models.DateTimeField(null=True)  # by a moderator

    def __str__(self) -> str:
        return f"Lab comment {self.pk}"


Target = Paper | Word | User | ReportedComment


class Report(models.Model):
    """A user's word to the moderators about one paper, word, player or comment. It holds ids, never names."""

    class State(models.TextChoices):
        OPEN = "open"
        UPHELD = "upheld"
        DISMISSED = "dismissed"
        MOOT = "moot", "Closed by the account’s deletion"

    class Ground(models.TextChoices):
        OFFENSIVE = "offensive", "It is offensive"
        PRIVATE = "private", "It reveals someone’s private details"
        GARBLED = "garbled", "It is garbled or shown wrongly"
        STUFFED = "stuffed", "It is written to move a word’s price"
        MISCOUNTED = "miscounted", "It counts the wrong papers, or repeats another word"
        RIGGED = "rigged", "Its price is being rigged"
        HANDLE = "handle", "The handle is offensive, or poses as someone"
        CHEATING = "cheating", "They are cheating, as with spare accounts"
        SPAM = "spam", "It is spam"
        OTHER = "other", "Something else"

    # None once the reporter has deleted their account.
    reporter = models.ForeignKey(User, models.PROTECT, null=True, related_name="reports_made")
    paper = models.ForeignKey(Paper, models.PROTECT, null=True, related_name="+")
    word = models.ForeignKey(Word, models.PROTECT, null=True, related_name="+")
    player = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    comment = models.ForeignKey(ReportedComment, models.PROTECT, null=True, related_name="reports")
    ground = models.CharField(max_length=10, choices=Ground)
    text = models.TextField(default="")
    created_at = models.DateTimeField(default=timezone.now)
    state = models.CharField(max_length=10, choices=State, default=State.OPEN, db_index=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(paper__isnull=False, word=None, player=None, comment=None)
                | Q(paper=None, word__isnull=False, player=None, comment=None)
                | Q(paper=None, word=None, player__isnull=False, comment=None)
                | Q(paper=None, word=None, player=None, comment__isnull=False),
                name="report_has_one_target",
            )
        ]

    def __str__(self) -> str:
        return f"Report {self.id}"

    @property
    def target(self) -> Target:
        target = self.paper or self.word or self.player or self.comment
        assert target is not None
        return target

    @property
    def kind(self) -> str:
        return kind_of(self.target)

    @property
    def accused(self) -> User | None:
        return self.comment.author if self.comment else self.player


def kind_of(target: Target) -> str:
    """Also the name of the report's field that points at it."""
    kinds = {Paper: "paper", Word: "word", User: "player", ReportedComment: "comment"}
    return next(kind for model, kind in kinds.items() if isinstance(target, model))
