import secrets

from django.db import models

from accounts.models import User


def new_token() -> str:
    return secrets.token_urlsafe(24)


class Subscription(models.Model):
    """The row outlives unsubscribing, so that subscribing again repeats nothing."""

    class Frequency(models.TextChoices):
        OFF = "off", "No digest"
        DAILY = "daily", "Daily, after each listing"
        WEEKLY = "weekly", "Weekly, after Friday’s listing"

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="digest")
    frequency = models.CharField(max_length=10, choices=Frequency)
    token = models.CharField(max_length=64, unique=True, default=new_token)  # unsubscribes, and nothing else

    # Listing days. They differ only while a digest is being sent, or if its sender died meanwhile.
    covered_through = models.DateField()
    claimed_through = models.DateField()

    failures = models.PositiveIntegerField(default=0)  # in a row
    not_before = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"{self.frequency} digest of user {self.pk}"
