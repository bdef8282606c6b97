from django import template
from django.conf import settings

register = template.Library()


@register.simple_tag
def can_send_mail() -> bool:
    return bool(settings.EMAIL_URL)
