from typing import Any
from urllib.parse import urlencode

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from market.models import Word
from market.proposals.candidates import Candidate


def preview_url(name: str, forms: list[str]) -> str:
    return f"{reverse('propose')}?{urlencode({'word': name, 'forms': ', '.join(forms)})}"


class Proposal(models.Model):
    class State(models.TextChoices):
        PENDING = "pending", "Waiting for a moderator"
        APPROVED = "approved", "Listed"
        REJECTED = "rejected", "Turned down"
        WITHDRAWN = "withdrawn", "Withdrawn"

    proposer = models.ForeignKey(User, models.PROTECT, related_name="proposals")
    name = models.CharField(max_length=80)
    form = models.CharField(max_length=80, db_index=True)  # the name's normal form
    other_forms = models.JSONField(default=list)
    state = models.CharField(max_length=10, choices=State, default=State.PENDING, db_index=True)
    created_at = models.DateTimeField(default=timezone.now)

    decided_at = models.DateTimeField(null=True)
    decided_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    reason = models.TextField(default="")  # the moderator's, which the proposer sees
    word = models.OneToOneField(Word, models.PROTECT, null=True, related_name="proposal")

    def __str__(self) -> str:
        return self.name

    @property
    def candidate(self) -> Candidate:
        return Candidate(self.name, tuple(self.other_forms))


class Claim(models.Model):
    """A form of a pending proposal. Being unique, it lets only one of two simultaneous proposers have it."""

    text = models.CharField(max_length=80, unique=True)
    proposal = models.ForeignKey(Proposal, models.CASCADE, related_name="claims")

    def __str__(self) -> str:
        return self.text


class Backlog(models.Model):
    """A newly listed word whose usage before some day is still to be counted for its chart."""

    word = models.OneToOneField(Word, models.CASCADE, primary_key=True, related_name="+")
    before = models.DateField()

    def __str__(self) -> str:
        return f"word {self.word_id} before {self.before}"


class BaseTrendReport(models.Model):
    """What some stored trends compare."""

    first_day = models.DateField(null=True)  # of the recent listings
    last_day = models.DateField(null=True)
    recent_listings = models.PositiveSmallIntegerField(default=0)
    earlier_listings = models.PositiveSmallIntegerField(default=0)
    recent_papers = models.PositiveIntegerField(default=0)
    earlier_papers = models.PositiveIntegerField(default=0)

    class Meta:
        abstract = True


class TrendReport(BaseTrendReport):
    """The one row for all of arXiv."""

    source = models.CharField(max_length=64)  # a digest of the listings read, and of the method

    def __str__(self) -> str:
        return f"Trends to {self.last_day}"


class FieldTrendReport(BaseTrendReport):
    """For the papers whose primary category is in one field."""

    field = models.CharField(max_length=20, primary_key=True)

    def __str__(self) -> str:
        return f"Trends in {self.field} to {self.last_day}"


class BaseTrend(models.Model):
    report: "models.ForeignKey[Any, Any]"
    rank = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=80)
    form = models.CharField(max_length=80)
    other_forms = models.JSONField()
    used_now = models.PositiveIntegerField()  # by so many papers
    used_before = models.PositiveIntegerField()
    chance = models.FloatField()
    is_clear = models.BooleanField()
    example_ids = models.JSONField()  # a few papers, in case the first is hidden later

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    @property
    def preview_url(self) -> str:
        return preview_url(self.name, self.other_forms)

    @property
    def usage_now(self) -> float:
        return float(1000 * self.used_now / self.report.recent_papers)

    @property
    def usage_before(self) -> float:
        return float(1000 * self.used_before / self.report.earlier_papers)


class Trend(BaseTrend):
    report = models.ForeignKey(TrendReport, models.CASCADE, related_name="trends")


class FieldTrend(BaseTrend):
    report = models.ForeignKey(FieldTrendReport, models.CASCADE, related_name="trends")
