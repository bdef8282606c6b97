from django import template
from django.conf import settings
from django.contrib.auth.models import AnonymousUser

from accounts.models import User
from peerrev.sample.lab import sample_lab

register = template.Library()


@register.simple_tag
def sample_invitation(user: User | AnonymousUser) -> str | None:
    """For someone who has yet to join the sample's lab."""
    lab = sample_lab() if settings.SAMPLE else None
    return lab.invitation if lab and not lab.memberships.filter(user=user.pk).exists() else None
