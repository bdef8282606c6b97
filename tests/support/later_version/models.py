from django.db import models

from accounts.models import User
from peerrev.core.derived import derived


class Badge(models.Model):  # noqa: DJ008
    user = models.ForeignKey(User, models.CASCADE)
    picture = models.BinaryField()
    level = models.IntegerField(default=1)


@derived(rebuild="tests.support.later_version.models.count_badges")
class Count(models.Model):  # noqa: DJ008
    badges = models.IntegerField()


def count_badges():
    Count.objects.create(badges=Badge.objects.count())
