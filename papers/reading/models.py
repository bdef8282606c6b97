import re

from django.db import models
from django.urls import reverse

from accounts.models import User
from papers import taxonomy
from papers.scopes import Scope

_ONE_AUTHOR = re.compile(r'author:"([^"]+)"')


class Watch(models.Model):
    class Kind(models.TextChoices):
        SUBJECT = "subject"  # a category, an archive or a field
        SEARCH = "search"  # an author is the search `author:"Name"`

    user = models.ForeignKey(User, models.CASCADE, related_name="watches")
    kind = models.CharField(max_length=10, choices=Kind)
    value = models.CharField(max_length=500)
    position = models.PositiveIntegerField(default=0)
    since = models.DateField(null=True)  # the latest listing when it began; earlier ones are never unread

    class Meta:
        verbose_name_plural = "watches"
        ordering = ["position", "id"]
        constraints = [models.UniqueConstraint(fields=["user", "kind", "value"], name="watch_once")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return Scope((self.subject,)).url() if self.subject else reverse("search", query={"q": self.value})

    @property
    def subject(self) -> taxonomy.Subject | None:
        return taxonomy.subject(self.value) if self.kind == self.Kind.SUBJECT else None

    @property
    def author(self) -> str | None:
        match = _ONE_AUTHOR.fullmatch(self.value)
        return match[1] if match else None

    @property
    def name(self) -> str:
        if self.subject:
            return self.subject.name
        return f"By {self.author}" if self.author else f"Search: {self.value}"


class Filters(models.Model):
    """What a reader keeps out of their papers, and how the rest are laid out. No row means the defaults."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="reading_filters")
    cross_lists = models.BooleanField("show cross-lists", default=True)
    replacements = models.BooleanField("show replacements", default=False)
    mutes = models.JSONField(default=list)  # searches
    best_first = models.BooleanField(default=False)
    compact = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "filters"

    def __str__(self) -> str:
        return f"filters of user {self.pk}"


class ReadMark(models.Model):
    """Papers of one day that were marked read together. Naming each keeps a late arrival unread."""

    user = models.ForeignKey(User, models.CASCADE, related_name="read_marks", db_index=False)
    day = models.DateField()
    papers = models.JSONField()  # their keys
    picks = models.JSONField(default=list)  # all of the day's picks, if any is among these papers
    made_at = models.DateTimeField()  # the same for all the days of one press, so that it can be undone

    class Meta:
        indexes = [models.Index(fields=["user", "day"], name="read_mark_by_day")]

    def __str__(self) -> str:
        return f"{len(self.papers)} read on {self.day}"
