"""Labs and what their members do in them. No `__str__` holds a lab's text, since logs may quote it."""

import calendar
import secrets
from functools import cached_property
from html import escape

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from papers.models import Paper
from peerrev.core.derived import derived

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

    def get_absolute_url(self) -> str:
        return reverse("lab", args=[self.pk])

    @property
    def mail_topic(self) -> str:
        return f"lab {self.pk}"


class Membership(models.Model):
    lab = models.ForeignKey(Lab, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="lab_memberships", db_index=False)
    is_owner = models.BooleanField(default=False)
    is_in_league = models.BooleanField(default=False)
    joined_league_in_private = models.BooleanField(default=False)  # if not, going private takes her out
    wants_mail = models.BooleanField(default=False)
    mailed_for = models.DateTimeField(null=True)  # the meeting whose agenda she was last mailed
    mail_token = models.CharField(max_length=64, unique=True, default=new_secret)  # it only unsubscribes
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "lab"], name="member_once")]

    def __str__(self) -> str:
        return f"user {self.user_id} in lab {self.lab_id}"


class Removal(models.Model):
    """Keeps a removed member from coming back by the present invitation. A new invitation ends it."""

    lab = models.ForeignKey(Lab, models.CASCADE, related_name="removals")
    user = models.ForeignKey(User, models.CASCADE, related_name="lab_removals")

    def __str__(self) -> str:
        return f"user {self.user_id} removed from lab {self.lab_id}"


class Arrival(models.Model):
    """The invitation by which someone signed up, kept until she first signs in."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="lab_arrival")
    invitation = models.CharField(max_length=64)

    def __str__(self) -> str:
        return f"arrival of user {self.user_id}"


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
    wanted_at = models.DateTimeField(default=timezone.now)  # its latest vote, from which it lapses

    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    position = models.PositiveIntegerField(null=True)  # where an owner put it; the rest follow, by votes
    presenter = models.ForeignKey(User, models.SET_NULL, null=True, related_name="lab_presentations")
    discussed_on = models.DateField(null=True)

    # What arXiv said of a paper that the site does not hold. To show one, read `paper`.
    title = models.TextField(default="")  # as its authors typed it
    title_text = models.TextField(default="")
    title_html = models.TextField(default="")  # from the typesetter
    authors = models.JSONField(default=list)
    abstract = models.TextField(default="")  # plain text
    look_up_at = models.DateTimeField(null=True)  # when to ask arXiv
    failed_lookups = models.PositiveSmallIntegerField(default=0)

    reason: "Comment | None" = None  # see `agenda.with_reasons`

    class Meta:
        constraints = [models.UniqueConstraint(fields=["lab", "paper_key"], name="suggested_once")]
        indexes = [
            models.Index(
                fields=["look_up_at"], condition=Q(look_up_at__isnull=False), name="suggestion_to_look_up"
            )
        ]

    def __str__(self) -> str:
        return f"suggestion {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("lab-suggestion", args=[self.lab_id, self.pk])

    @cached_property
    def paper(self) -> Paper:
        """The site's own, or else a stand-in. For many at once, see `agenda.with_papers`."""
        return Paper.objects.visible().filter(id=self.paper_key).first() or self.stand_in()

    @property
    def is_held(self) -> bool:
        return not self.paper.is_stand_in

    def stand_in(self) -> Paper:
        """Never saved. Until arXiv has answered, its id serves as its title."""
        title = self.title_text or f"arXiv:{self.arxiv_id}"
        paper = Paper(
            id=self.paper_key,
            arxiv_id=self.arxiv_id,
            title=self.title,
            title_text=title,
            title_html=self.title_html or escape(title),
            authors=self.authors,
            abstract_text=self.abstract,
            abstract_html=escape(self.abstract),
            categories=[""],
        )
        paper.is_stand_in = True
        return paper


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
    """Turns on one kind of read-only address. Each member's own is derived from the secret, never shown."""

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


@derived(rebuild=None)
class StoredPicks(models.Model):
    """The lab's picks are kept here, so that they reach no shared cache."""

    lab = models.OneToOneField(Lab, models.CASCADE, primary_key=True, related_name="+")
    made_from = models.CharField(max_length=64)
    picks = models.JSONField()

    class Meta:
        verbose_name_plural = "stored picks"

    def __str__(self) -> str:
        return f"picks of lab {self.lab_id}"
