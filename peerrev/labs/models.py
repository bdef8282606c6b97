"""Labs and what their members do in them. No `__str__` holds a lab's text, since logs may quote it."""

import calendar
import secrets

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import User

LONGEST_NAME = 80
LONGEST_COMMENT = 4_000


def new_secret() -> str:
    return secrets.token_urlsafe(18)


class Lab(models.Model):
    """Each change to a lab locks this row, so that they happen one at a time."""

    name = models.CharField(max_length=LONGEST_NAME)
    created_at = models.DateTimeField(default=timezone.now)
    # Kept as it is, so that it can be shown again. None while revoked.
    invitation = models.CharField(max_length=64, null=True, blank=True, unique=True, default=new_secret)

    # The weekly meeting, by the wall clock of its own time zone. No weekday means none.
    weekday = models.PositiveSmallIntegerField(null=True, choices=list(enumerate(calendar.day_name)))
    time = models.TimeField(null=True)
    time_zone = models.CharField(max_length=64, default="UTC")

    def __str__(self) -> str:
        return f"lab {self.pk}"


class Membership(models.Model):
    lab = models.ForeignKey(Lab, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="lab_memberships", db_index=False)
    is_owner = models.BooleanField(default=False)
    is_in_league = models.BooleanField(default=False)
    wants_mail = models.BooleanField(default=False)
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "lab"], name="member_once")]

    def __str__(self) -> str:
        return f"user {self.user_id} in lab {self.lab_id}"


class Suggestion(models.Model):
    """It names its paper by key and not by a relation, since the site may not hold it yet."""

    class State(models.TextChoices):
        OPEN = "open"  # on the agenda
        DISCUSSED = "discussed"  # in the archive
        LAPSED = "lapsed"

    lab = models.ForeignKey(Lab, models.CASCADE, related_name="suggestions", db_index=False)
    paper_key = models.BigIntegerField()  # ArxivId.key, which is also Paper.id
    arxiv_id = models.CharField("arXiv id", max_length=24)
    suggested_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="lab_suggestions")
    suggested_at = models.DateTimeField(default=timezone.now)

    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    position = models.PositiveIntegerField(null=True)  # where an owner put it; the rest follow, by votes
    presenter = models.ForeignKey(User, models.SET_NULL, null=True, related_name="lab_presentations")
    discussed_on = models.DateField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["lab", "paper_key"], name="suggested_once")]

    def __str__(self) -> str:
        return f"suggestion {self.pk}"


class Vote(models.Model):
    suggestion = models.ForeignKey(Suggestion, models.CASCADE, related_name="votes", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="lab_votes")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["suggestion", "user"], name="voted_once")]

    def __str__(self) -> str:
        return f"vote {self.pk}"


class Comment(models.Model):
    suggestion = models.ForeignKey(Suggestion, models.CASCADE, related_name="comments")
    author = models.ForeignKey(User, models.CASCADE, related_name="lab_comments")
    text = models.TextField()  # as typed
    html = models.TextField()  # from the typesetter
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.CheckConstraint(condition=~Q(text=""), name="comment_says_something")]

    def __str__(self) -> str:
        return f"comment {self.pk}"


class SharedAddress(models.Model):
    """A read-only address that needs no account. Its secret is kept as it is, to be shown again."""

    class Kind(models.TextChoices):
        AGENDA = "agenda"
        CALENDAR = "calendar"
        BIBTEX = "bibtex", "BibTeX"

    lab = models.ForeignKey(Lab, models.CASCADE, related_name="addresses", db_index=False)
    kind = models.CharField(max_length=10, choices=Kind)
    secret = models.CharField(max_length=64, unique=True, default=new_secret)

    class Meta:
        verbose_name_plural = "shared addresses"
        constraints = [models.UniqueConstraint(fields=["lab", "kind"], name="shared_once")]

    def __str__(self) -> str:
        return f"{self.kind} address of lab {self.lab_id}"
