from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone

from accounts import handles
from peerrev.core.derived import derived


class User(AbstractUser):
    class Suspension(models.TextChoices):
        TRADING = "trading"
        SIGNING_IN = "signing_in", "Signing in"

    username = models.CharField(
        "handle", max_length=handles.MAX_LENGTH, unique=True, validators=handles.VALIDATORS
    )
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    # Set when the site could send mail at sign-up, so that turning mail on later locks nobody out.
    must_verify_email = models.BooleanField(default=False)
    is_sample = models.BooleanField("invented for the sample edition", default=False)

    # On the user's own row, so that checking it costs no query. The moderation log keeps the history.
    suspended_from = models.CharField(max_length=10, choices=Suspension, blank=True)
    suspended_until = models.DateTimeField(null=True, blank=True)  # none means until it is lifted
    suspension_reason = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("email"),
                condition=~models.Q(email=""),
                name="email_unique_in_any_case",
                violation_error_message="Another account has that email address.",
            ),
            models.UniqueConstraint(
                Lower("username"),
                name="handle_unique_in_any_case",
                violation_error_message="That handle is taken.",
            ),
        ]

    @property
    def suspension(self) -> str:
        """What the account is suspended from at this moment, if anything."""
        has_expired = self.suspended_until is not None and self.suspended_until <= timezone.now()
        return "" if has_expired else self.suspended_from

    @property
    def has_new_password(self) -> bool:
        """From `set_password` until saving has finished. A stronger hash of the same one does not count."""
        return getattr(self, "_password", None) is not None

    def get_full_name(self) -> str:
        return self.username

    def get_short_name(self) -> str:
        return self.username


class ApiToken(models.Model):
    """Only a digest is kept: the token itself is shown once, when it is made."""

    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    can_trade = models.BooleanField()
    created_at = models.DateTimeField(auto_now_add=True)
    last_used_on = models.DateField(null=True)  # a day, so that a busy bot writes it once

    def __str__(self) -> str:
        return self.name


class ModerationEntry(models.Model):
    """Append-only. It holds ids and never names, so deleting an account leaves nothing to erase here."""

    moderator = models.ForeignKey(User, models.PROTECT, related_name="+")
    action = models.CharField(max_length=60)
    target_type = models.CharField(max_length=60)  # a model's label, such as "papers.paper"
    target_id = models.CharField(max_length=40)
    reason = models.TextField()
    details = models.TextField(blank=True)  # what the action came to: an expiry, a payout
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "moderation log"
        indexes = [models.Index(fields=["target_type", "target_id"], name="moderation_by_target")]

    def __str__(self) -> str:
        return f"{self.action} ({self.target_type} {self.target_id})"


@derived(rebuild=None)
class OutgoingMail(models.Model):
    """Mail that has yet to leave. It may hold a secret link, so no backup or export has its text."""

    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="outgoing_mail")
    topic = models.CharField(max_length=100, blank=True)
    to = models.TextField()
    subject = models.TextField()
    text = models.TextField()
    html = models.TextField(blank=True)
    headers = models.JSONField(default=dict)
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()

    next_try_at = models.DateTimeField(default=timezone.now, db_index=True)
    failures = models.PositiveIntegerField(default=0)
    problem = models.CharField(max_length=200, blank=True)  # at the last try
    is_refused = models.BooleanField(default=False)  # for good; the row stays, emptied, for a page to say so

    def __str__(self) -> str:
        return f"Mail {self.pk}"
