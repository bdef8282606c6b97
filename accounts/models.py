from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models.functions import Lower

from accounts import handles


class User(AbstractUser):
    username = models.CharField(
        "handle", max_length=handles.MAX_LENGTH, unique=True, validators=handles.VALIDATORS
    )
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    # Set when the site could send mail at sign-up, so that turning mail on later locks nobody out.
    must_verify_email = models.BooleanField(default=False)
    is_sample = models.BooleanField("invented for the sample edition", default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="handle_unique_in_any_case",
                violation_error_message="That handle is taken.",
            ),
        ]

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

    def __str__(self) -> str:
        return self.name
