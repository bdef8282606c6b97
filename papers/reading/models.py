from django.db import models

from accounts.models import User


class Watch(models.Model):
    class Kind(models.TextChoices):
        SUBJECT = "subject"  # a category, an archive or a field

    user = models.ForeignKey(User, models.CASCADE, related_name="watches")
    kind = models.CharField(max_length=10, choices=Kind)
    value = models.CharField(max_length=500)

    class Meta:
        verbose_name_plural = "watches"
        constraints = [models.UniqueConstraint(fields=["user", "kind", "value"], name="watch_once")]

    def __str__(self) -> str:
        return self.value
