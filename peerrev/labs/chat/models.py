from hashlib import sha256

from django.db import models
from django.db.models import Q
from django.utils import timezone

from peerrev.core.derived import derived
from peerrev.labs.models import Lab, Membership


class Service(models.TextChoices):
    SLACK = "slack"
    MATTERMOST = "mattermost"
    DISCORD = "discord"


class Webhook(models.Model):
    lab = models.OneToOneField(Lab, models.CASCADE, primary_key=True, related_name="webhook")
    service = models.CharField(max_length=10, choices=Service)
    sealed_address = models.TextField()
    # The channel may be her own, so posts pause when she goes, until an owner resumes them.
    connected_by = models.ForeignKey(Membership, models.SET_NULL, null=True, related_name="webhooks")
    posts_picks = models.BooleanField(default=False)
    posts_league = models.BooleanField(default=False)

    is_gone = models.BooleanField(default=False)  # so the service said, and it must not be asked again
    not_before = models.DateTimeField(default=timezone.now)  # while a post is under way, or when throttled
    posted_at = models.DateTimeField(null=True)
    failed_at = models.DateTimeField(null=True)
    failure = models.TextField(default="")  # in our words: a service's may quote the address

    def __str__(self) -> str:
        return f"webhook of lab {self.pk}"

    @property
    def is_paused(self) -> bool:
        return self.is_gone or self.connected_by_id is None

    @property
    def is_failing(self) -> bool:
        return self.failed_at is not None and (self.posted_at is None or self.posted_at < self.failed_at)

    @property
    def version(self) -> str:
        """For a form to say which webhook it showed."""
        return sha256(self.sealed_address.encode()).hexdigest()[:16]


@derived(rebuild="peerrev.labs.chat.queueing.pass_over_due_posts")
class Post(models.Model):
    """It holds no text, which is written at each try. It outlives its webhook, so a new one repeats none."""

    class Kind(models.TextChoices):
        AGENDA = "agenda"
        PICKS = "picks"
        LEAGUE = "league"
        TEST = "test"

    class State(models.TextChoices):
        WAITING = "waiting"  # the service certainly does not have it
        SENDING = "sending"
        OVER = "over"  # sent, perhaps sent, refused or empty

    lab = models.ForeignKey(Lab, models.CASCADE, related_name="posts")
    kind = models.CharField(max_length=10, choices=Kind)
    day = models.DateField(null=True)  # of the meeting, the listing or the week's start; a test has none
    created_at = models.DateTimeField(default=timezone.now)

    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    tries = models.PositiveSmallIntegerField(default=0)
    not_before = models.DateTimeField(default=timezone.now)  # the next try, or while sending, giving up

    class Meta:
        constraints = [models.UniqueConstraint(fields=["lab", "kind", "day"], name="posted_once")]
        indexes = [models.Index(fields=["not_before"], condition=~Q(state="over"), name="post_unfinished")]

    def __str__(self) -> str:
        return f"{self.kind} post of lab {self.lab_id}"
